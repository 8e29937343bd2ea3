// The operations that SIMD speeds up. A search is a template over `Ops`: Portable or Simd.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "common/vectors.h"
#include "cube/cubies.h"

namespace unshuffle::cube {

struct Portable {
  static CubieCube compose(const CubieCube& cube, const CubieCube& next) { return cube * next; }

  // One bit of every byte: the edges' in the low half, and the corners' in the high half.
  template <int kBit>
  static uint32_t gather(const CubieCube& cube) {
    uint32_t bits = 0;
    for (const int part : {0, 1, 2, 3}) {
      const uint64_t bytes = std::bit_cast<std::array<uint64_t, 4>>(cube)[part];
      bits |= (bytes >> kBit & 0x0101010101010101) * 0x0102040810204080 >> 56 << 8 * part;
    }
    return bits;
  }

  // As cube * next, for cubes whose orientation is left out.
  static CubieCube permute(const CubieCube& cube, const CubieCube& next) {
    CubieCube moved = cube;
#ifdef __wasm_simd128__
    for (const auto part : {&CubieCube::edges, &CubieCube::corners}) {
      wasm_v128_store(&(moved.*part), wasm_i8x16_swizzle(wasm_v128_load(&(cube.*part)),
                                                         wasm_v128_load(&(next.*part))));
    }
#else
    for (int place = 0; place < 12; ++place) moved.edges[place] = cube.edges[next.edges[place]];
    for (int place = 0; place < 8; ++place)
      moved.corners[place] = cube.corners[next.corners[place]];
#endif
    return moved;
  }

  // A bit for each of eight hash-table tags that equals `key`, ignoring its low four bits.
  static unsigned matches(const uint32_t* tags, uint32_t key) {
    unsigned found = 0;
#ifdef __wasm_simd128__
    for (const int slot : {0, 4}) {
      const v128_t keys = wasm_u32x4_shr(wasm_v128_load(tags + slot), 4);
      found |= wasm_i32x4_bitmask(wasm_i32x4_eq(keys, wasm_u32x4_splat(key))) << slot;
    }
#else
    for (int slot = 0; slot < 8; ++slot) found |= unsigned(tags[slot] >> 4 == key) << slot;
#endif
    return found;
  }
};

#if defined(UNSHUFFLE_AVX2)
struct Simd {
  VECTOR_TARGET static CubieCube compose(const CubieCube& cube, const CubieCube& next) {
    const __m256i turned = _mm256_add_epi8(_mm256_shuffle_epi8(load(&cube), load(&next)),
                                           _mm256_and_si256(load(&next), _mm256_set1_epi8(48)));
    // Reduces orientations modulo 2 or 3. Subtracting the modulus from a smaller orientation
    // underflows, so the unsigned minimum is the remainder.
    const __m256i full_turn = _mm256_setr_m128i(_mm_set1_epi8(32), _mm_set1_epi8(48));
    return store(_mm256_min_epu8(turned, _mm256_sub_epi8(turned, full_turn)));
  }

  template <int kBit>
  VECTOR_TARGET static uint32_t gather(const CubieCube& cube) {
    return _mm256_movemask_epi8(_mm256_slli_epi32(load(&cube), 7 - kBit));
  }

  VECTOR_TARGET static CubieCube permute(const CubieCube& cube, const CubieCube& next) {
    return store(_mm256_shuffle_epi8(load(&cube), load(&next)));
  }

  VECTOR_TARGET static unsigned matches(const uint32_t* tags, uint32_t key) {
    const __m256i keys = _mm256_srli_epi32(load(tags), 4);
    return _mm256_movemask_ps(
        _mm256_castsi256_ps(_mm256_cmpeq_epi32(keys, _mm256_set1_epi32(key))));
  }

 private:
  VECTOR_TARGET static CubieCube store(__m256i bytes) {
    CubieCube cube;
    _mm256_storeu_si256((__m256i*)&cube, bytes);
    return cube;
  }
  VECTOR_TARGET static __m256i load(const void* bytes) {
    return _mm256_loadu_si256((const __m256i*)bytes);
  }
};
#elif defined(UNSHUFFLE_NEON)
// As with AVX2, on edges and corners in turn. Generic vector types can't serve both: they have no
// movemask, and only GCC's have a shuffle by variable indices.
struct Simd {
  static CubieCube compose(const CubieCube& cube, const CubieCube& next) {
    return {compose(cube.edges, next.edges, 32), compose(cube.corners, next.corners, 48)};
  }

  template <int kBit>
  static uint32_t gather(const CubieCube& cube) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040'2010'0804'0201));
    const auto weigh = [&](const Bytes& part) {
      return vandq_u8(vtstq_u8(load(part), vdupq_n_u8(1 << kBit)), weights);
    };
    // Three pairwise additions sum each run of eight bytes.
    uint8x16_t sums = vpaddq_u8(weigh(cube.edges), weigh(cube.corners));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
  }

  static CubieCube permute(const CubieCube& cube, const CubieCube& next) {
    return {store(vqtbl1q_u8(load(cube.edges), load(next.edges))),
            store(vqtbl1q_u8(load(cube.corners), load(next.corners)))};
  }

  static unsigned matches(const uint32_t* tags, uint32_t key) {
    static constexpr uint32_t kWeights[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    const auto weigh = [&](int slot) {
      const uint32x4_t keys = vshrq_n_u32(vld1q_u32(tags + slot), 4);
      return vandq_u32(vceqq_u32(keys, vdupq_n_u32(key)), vld1q_u32(kWeights + slot));
    };
    return vaddvq_u32(vorrq_u32(weigh(0), weigh(4)));
  }

 private:
  using Bytes = std::array<uint8_t, 16>;

  static Bytes compose(const Bytes& part, const Bytes& next, uint8_t full_turn) {
    const uint8x16_t moved = vqtbl1q_u8(load(part), vandq_u8(load(next), vdupq_n_u8(15)));
    const uint8x16_t turned = vaddq_u8(moved, vandq_u8(load(next), vdupq_n_u8(48)));
    return store(vminq_u8(turned, vsubq_u8(turned, vdupq_n_u8(full_turn))));
  }
  static Bytes store(uint8x16_t bytes) { return std::bit_cast<Bytes>(bytes); }
  static uint8x16_t load(const Bytes& part) { return vld1q_u8(part.data()); }
};
#endif

}  // namespace unshuffle::cube
