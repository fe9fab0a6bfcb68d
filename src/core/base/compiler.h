/* What C11 lacks, or what MSVC spells differently. */
#ifndef TL_BASE_COMPILER_H
#define TL_BASE_COMPILER_H

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

#define TL_INLINE static __forceinline
#define TL_NOINLINE __declspec(noinline)
#define TL_THREAD_LOCAL __declspec(thread)
#define TL_UNROLL
#define TL_PREFETCH(address) ((void)(address))
#define TL_RARELY(condition) (condition)

static inline int tl_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}

static inline int tl_highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}

typedef volatile int64_t tl_counter;
static inline int64_t tl_counter_next(tl_counter *counter) { return _InterlockedExchangeAdd64(counter, 1); }
#else
#include <stdatomic.h>

/* For functions whose constant arguments must be folded in. */
#define TL_INLINE static inline __attribute__((always_inline))
#define TL_NOINLINE __attribute__((noinline))
#define TL_THREAD_LOCAL _Thread_local
#ifdef TL_KEEP_LOOPS /* sanitizers take minutes to compile unrolled kernels */
#define TL_UNROLL
#elif defined(__clang__) /* given a count, it unrolls too late to keep arrays in registers */
#define TL_UNROLL _Pragma("unroll")
#else
#define TL_UNROLL _Pragma("GCC unroll 16")
#endif
#define TL_PREFETCH(address) __builtin_prefetch(address)
#define TL_RARELY(condition) __builtin_expect((condition) != 0, 0)

/* `bits` must not be 0. */
static inline int tl_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int tl_highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }

typedef _Atomic int64_t tl_counter;
static inline int64_t tl_counter_next(tl_counter *counter) {
    return atomic_fetch_add_explicit(counter, 1, memory_order_relaxed);
}
#endif

/* NOLINTNEXTLINE(performance-no-int-to-ptr): the place may lie outside the array, where no pointer may be made. */
#define TL_PREFETCH_PAST(address, bytes) TL_PREFETCH((const void *)((uintptr_t)(address) + (bytes)))

#endif
