#include "base/simd.h"

#if !defined(TL_HAS_X86_KERNELS)
static tl_simd widest(void) { return TL_SIMD_128; }
#elif defined(_MSC_VER)
#include <intrin.h>

static bool has_all(uint64_t bits, uint64_t wanted) { return (bits & wanted) == wanted; }

static tl_simd widest(void) {
    enum { OSXSAVE = 1 << 27, AVX2_BMI = 1 << 3 | 1 << 5 | 1 << 8, VBMI = 1 << 1, YMM_SAVED = 0x06, ZMM_SAVED = 0xE6 };
    const uint32_t avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    int basic[4], extended[4];
    __cpuid(basic, 1);
    if (!(basic[2] & OSXSAVE) || !has_all(_xgetbv(0), YMM_SAVED)) return TL_SIMD_128;
    __cpuidex(extended, 7, 0);
    if (!has_all((uint32_t)extended[1], AVX2_BMI)) return TL_SIMD_128;
    const bool avx512 = has_all((uint32_t)extended[1], avx512_f_dq_bw_vl) && (extended[2] & VBMI);
    return avx512 && has_all(_xgetbv(0), ZMM_SAVED) ? TL_SIMD_AVX512 : TL_SIMD_AVX2;
}
#else
static tl_simd widest(void) {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
        return TL_SIMD_128;
    const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi");
    return avx512 ? TL_SIMD_AVX512 : TL_SIMD_AVX2;
}
#endif

tl_simd tl_simd_available(tl_simd limit) {
    const tl_simd best = widest();
    return limit == TL_SIMD_BEST || limit > best ? best : limit;
}
