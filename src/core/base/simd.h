/* The build compiles each *_kernel.c once per instruction set, with TL_SIMD_BYTES as its vector width.
 *
 *   in a header:  TL_DECLARE_KERNEL(const table_type, tl_things);
 *   in a kernel:  const table_type TL_KERNEL(tl_things) = {...};
 *   in a caller:  TL_PICK_KERNEL(tl_things, world->desc.simd)->function(...); */
#ifndef TL_BASE_SIMD_H
#define TL_BASE_SIMD_H

#include <tilelight/tilelight.h>

#ifndef TL_SIMD_BYTES
#define TL_SIMD_BYTES 16
#endif

#if TL_SIMD_BYTES == 64
#define TL_KERNEL(name) name##_avx512
#elif TL_SIMD_BYTES == 32
#define TL_KERNEL(name) name##_avx2
#else
#define TL_KERNEL(name) name##_128
#endif

#ifdef TL_HAS_X86_KERNELS
#define TL_DECLARE_KERNEL(type, name) extern type name##_128, name##_avx2, name##_avx512
#define TL_PICK_KERNEL(name, simd) \
    ((simd) == TL_SIMD_AVX512 ? &name##_avx512 : (simd) == TL_SIMD_AVX2 ? &name##_avx2 : &name##_128)
#else
#define TL_DECLARE_KERNEL(type, name) extern type name##_128
#define TL_PICK_KERNEL(name, simd) ((void)(simd), &name##_128)
#endif

/* The widest set that the CPU has, up to `limit`. AVX2 comes with BMI 1 and 2; AVX-512 with BW, DQ, VL and VBMI. */
tl_simd tl_simd_available(tl_simd limit);

#endif
