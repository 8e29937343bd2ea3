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

}  // namespace unshuffle
