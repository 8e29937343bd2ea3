// The cube on the cubie level: a 32-byte value that multiplies and inverts.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "api.h"
#include "common/vectors.h"

namespace unshuffle::cube {

constexpr int kMoves = 18;  // three for each face, in URFDLB order
constexpr int face_of(int move) { return move / 3; }
constexpr int inverse_of(int move) { return move + 2 - 2 * (move % 3); }

using MoveSet = uint32_t;  // a bit for each move
constexpr MoveSet kAllMoves = (1 << kMoves) - 1;
constexpr MoveSet turns_of(int face) { return 7 << 3 * face; }

// The moves that may follow each move in a canonical sequence: not the same face again, and of two
// opposite faces, which commute, only one order. Entry kMoves is for the start of a sequence.
constexpr auto kSuccessors = [] {
  std::array<MoveSet, kMoves + 1> successors{};
  for (int move = 0; move < kMoves; ++move) {
    const int face = face_of(move);
    successors[move] = kAllMoves & ~turns_of(face) & ~turns_of(face % 3);
  }
  successors[kMoves] = kAllMoves;
  return successors;
}();

// Each byte is a piece + 16 * its orientation. The spare bytes fill two 16-byte shuffles.
struct CubieCube {
  std::array<uint8_t, 16> edges, corners;

  bool operator==(const CubieCube&) const = default;

  static constexpr CubieCube solved() {
    CubieCube cube{};
    for (int place = 0; place < 16; ++place) cube.edges[place] = cube.corners[place] = place;
    return cube;
  }

  static CubieCube from(const unshuffle_cube& given) {
    CubieCube cube = solved();
    std::memcpy(cube.edges.data(), given.edges, sizeof given.edges);
    std::memcpy(cube.corners.data(), given.corners, sizeof given.corners);
    return cube;
  }

  // This cube, then the moves that make `next`.
  CubieCube operator*(const CubieCube& next) const {
    CubieCube cube = solved();
    for (int place = 0; place < 12; ++place) {
      cube.edges[place] = edges[next.edges[place] & 15] ^ (next.edges[place] & 16);
    }
    for (int place = 0; place < 8; ++place) {
      const int corner = corners[next.corners[place] & 15] + (next.corners[place] & 48);
      cube.corners[place] = corner >= 48 ? corner - 48 : corner;
    }
    return cube;
  }

  CubieCube inverse() const {
    CubieCube cube = with_twists_reversed(), inverse = solved();
    for (int place = 0; place < 16; ++place) {
      inverse.edges[cube.edges[place] & 15] = place | (cube.edges[place] & 16);
      inverse.corners[cube.corners[place] & 15] = place | (cube.corners[place] & 48);
    }
    return inverse;
  }

  CubieCube with_twists_reversed() const {
    CubieCube cube = *this;
    for (uint8_t& corner : cube.corners) corner ^= corner >= 16 ? 48 : 0;
    return cube;
  }

  CubieCube without_orientation() const {
    CubieCube cube = *this;
    for (int place = 0; place < 16; ++place) cube.edges[place] &= 15, cube.corners[place] &= 15;
    return cube;
  }
};

// Whether each piece is there once, with an orientation that it can have.
inline bool is_well_formed(const unshuffle_cube& cube) {
  uint32_t corners = 0, edges = 0;
  for (uint8_t corner : cube.corners) corners |= corner < 48 ? 1 << (corner & 15) : 0;
  for (uint8_t edge : cube.edges) edges |= edge < 32 ? 1 << (edge & 15) : 0;
  return corners == 0xff && edges == 0xfff;
}

// The operations that SIMD speeds up. A search is a template over `Ops`: Portable or Avx2.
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

#ifdef UNSHUFFLE_VECTORS
struct Avx2 {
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
    return __builtin_bit_cast(CubieCube, bytes);
  }
  VECTOR_TARGET static __m256i load(const void* bytes) {
    return _mm256_loadu_si256((const __m256i*)bytes);
  }
};
#endif

}  // namespace unshuffle::cube
