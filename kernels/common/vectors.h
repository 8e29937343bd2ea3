// Vector paths are compiled beside the portable ones and chosen at run time.
#pragma once

#include <cstdint>

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>
#define UNSHUFFLE_AVX2 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define UNSHUFFLE_NEON 1
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#if defined(UNSHUFFLE_AVX2) || defined(UNSHUFFLE_NEON)
#define UNSHUFFLE_VECTORS 1
#endif

// VECTOR_TARGET lets a function use AVX2 and BMI2. VECTOR_KERNEL also inlines all that it calls,
// which is then compiled for them too. MSVC takes intrinsics anywhere, and NEON is always there.
#if defined(UNSHUFFLE_AVX2) && (defined(__GNUC__) || defined(__clang__))
#define VECTOR_TARGET [[gnu::target("avx2,bmi,bmi2,popcnt")]]
#define VECTOR_KERNEL VECTOR_TARGET [[gnu::flatten]]
#else
#define VECTOR_TARGET
#define VECTOR_KERNEL
#endif

namespace unshuffle {

// Whether this processor and its system can run the vector paths.
bool has_vectors();

template <class Body>
VECTOR_KERNEL void compiled_for_vectors(Body& body) {
  body();
}

// Runs portable code, which with `vectors` is a copy that the compiler may vectorise.
template <class Body>
void with_vectors([[maybe_unused]] bool vectors, Body body) {
#ifdef UNSHUFFLE_AVX2
  if (vectors) return compiled_for_vectors(body);
#endif
  body();
}

// Four words side by side: one register with AVX2, and two with NEON or SSE2.
#if defined(__GNUC__) || defined(__clang__)
using FourWords [[gnu::vector_size(32)]] = uint64_t;
#else
struct FourWords {
  uint64_t words[4];

  FourWords operator&(uint64_t mask) const {
    return {words[0] & mask, words[1] & mask, words[2] & mask, words[3] & mask};
  }
  void operator^=(const FourWords& other) {
    for (int lane = 0; lane < 4; ++lane) words[lane] ^= other.words[lane];
  }
};
#endif

}  // namespace unshuffle
