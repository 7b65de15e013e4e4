#include "dsp/kernel_sets.h"

#include "base/memory.h"

const ear_kernels *ear_kernels_for(ear_kernel_set set) {
    bool best = set == EAR_KERNELS_BEST;
#if EAR_X86
    if ((best || set == EAR_KERNELS_AVX2) && ear_cpu_has_avx2())
        return &ear_avx2_kernels;
    if (best || set == EAR_KERNELS_SSE2)
        return &ear_sse2_kernels;
#elif EAR_NEON
    if (best || set == EAR_KERNELS_NEON)
        return &ear_neon_kernels;
#elif EAR_WASM
    if (best || set == EAR_KERNELS_WASM)
        return &ear_wasm_kernels;
#endif
    return best || set == EAR_KERNELS_SCALAR ? &ear_scalar_kernels : NULL;
}

const char *ear_kernel_set_name(ear_kernel_set set) {
    static const char *const names[] = {"best", "scalar", "sse2", "avx2", "neon", "wasm"};
    return (size_t)set < EAR_COUNT(names) ? names[set] : NULL;
}
