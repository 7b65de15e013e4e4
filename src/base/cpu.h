// The platform layer: what the processor can do, and its floating-point mode.
#ifndef EAR_BASE_CPU_H
#define EAR_BASE_CPU_H

#include <earshot/core.h>

#if defined(__x86_64__) || defined(_M_X64)
#define EAR_X86 1
#else
#define EAR_X86 0
#endif

#if defined(__GNUC__)
#define EAR_PREFETCH(address) __builtin_prefetch(address)
#define EAR_ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define EAR_PREFETCH(address) ((void)(address))
#define EAR_ALWAYS_INLINE __forceinline
#endif

bool ear_cpu_has_avx2(void);

// Sets the IEEE default (round to nearest, denormals kept, no traps) whatever the host chose, since
// that is the one mode that every CPU has. Returns the old mode.
uint64_t ear_float_mode_enter(void);

// Puts the old mode back. True if a denormal arose in between, which slows some CPUs many times.
bool ear_float_mode_leave(uint64_t old_mode);

#endif
