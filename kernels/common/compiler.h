// Hints for speed that standard C++ has no words for. With vectors.h, the one place that names a
// compiler's extensions.
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define ALWAYS_INLINE [[gnu::always_inline]] inline
#define PRAGMA(text) _Pragma(#text)
#define UNROLL(times) PRAGMA(GCC unroll times)
#else
#include <intrin.h>
#define ALWAYS_INLINE __forceinline
#define UNROLL(times)
#endif

// Nothing else in the function reaches this pointer's memory.
#define RESTRICT __restrict

namespace unshuffle {

// Starts to load a cache line that will be read soon.
ALWAYS_INLINE void prefetch_line(const void* address) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(address);
#elif defined(_M_ARM64)
  __prefetch(address);
#else
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace unshuffle
