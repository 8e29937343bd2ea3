// Vector paths are compiled beside the portable ones and chosen at run time.
#pragma once

#if defined(__x86_64__)
#include <immintrin.h>
#define UNSHUFFLE_VECTORS 1
#define VECTOR_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace unshuffle {

inline bool has_vectors() {
#ifdef UNSHUFFLE_VECTORS
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

#ifdef UNSHUFFLE_VECTORS
template <class Body>
VECTOR_TARGET __attribute__((flatten)) void compiled_for_vectors(Body& body) {
  body();
}
#endif

// Runs portable code, which with `vectors` is a copy that the compiler may vectorise.
template <class Body>
void with_vectors([[maybe_unused]] bool vectors, Body body) {
#ifdef UNSHUFFLE_VECTORS
  if (vectors) return compiled_for_vectors(body);
#endif
  body();
}

}  // namespace unshuffle
