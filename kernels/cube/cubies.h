// A cube as its pieces: a 32-byte value that composes and inverts.
#pragma once

#include <array>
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

// What may follow each move, and in the last place no move: not the same face again, and of two
// opposite faces, which commute, only one order.
constexpr auto kFollowers = [] {
  std::array<MoveSet, kMoves + 1> followers{};
  for (int move = 0; move < kMoves; ++move) {
    const int face = face_of(move);
    followers[move] = kAllMoves & ~turns_of(face) & ~turns_of(face % 3);
  }
  followers[kMoves] = kAllMoves;
  return followers;
}();

// Each byte is a piece + 16 * its orientation. The spare bytes fill two 16-byte shuffles.
struct Cubies {
  std::array<uint8_t, 16> edges, corners;

  bool operator==(const Cubies&) const = default;

  static constexpr Cubies solved() {
    Cubies cube{};
    for (int place = 0; place < 16; ++place) cube.edges[place] = cube.corners[place] = place;
    return cube;
  }

  static Cubies from(const unshuffle_cube& given) {
    Cubies cube = solved();
    std::memcpy(cube.edges.data(), given.edges, sizeof given.edges);
    std::memcpy(cube.corners.data(), given.corners, sizeof given.corners);
    return cube;
  }

  // This cube, then the moves that make `next`.
  Cubies operator*(const Cubies& next) const {
    Cubies cube = solved();
    for (int place = 0; place < 12; ++place) {
      cube.edges[place] = edges[next.edges[place] & 15] ^ (next.edges[place] & 16);
    }
    for (int place = 0; place < 8; ++place) {
      const int corner = corners[next.corners[place] & 15] + (next.corners[place] & 48);
      cube.corners[place] = corner >= 48 ? corner - 48 : corner;
    }
    return cube;
  }

  Cubies inverse() const {
    Cubies cube = with_twists_reversed(), inverse = solved();
    for (int place = 0; place < 16; ++place) {
      inverse.edges[cube.edges[place] & 15] = place | (cube.edges[place] & 16);
      inverse.corners[cube.corners[place] & 15] = place | (cube.corners[place] & 48);
    }
    return inverse;
  }

  Cubies with_twists_reversed() const {
    Cubies cube = *this;
    for (uint8_t& corner : cube.corners) corner ^= corner >= 16 ? 48 : 0;
    return cube;
  }

  Cubies without_orientation() const {
    Cubies cube = *this;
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

// The two steps that vectors speed up. A search is a template over one of these.
struct Portable {
  // As cube * next, for cubes whose orientation is left out.
  static Cubies permute(const Cubies& cube, const Cubies& next) {
    Cubies moved = cube;
    for (int place = 0; place < 12; ++place) moved.edges[place] = cube.edges[next.edges[place]];
    for (int place = 0; place < 8; ++place)
      moved.corners[place] = cube.corners[next.corners[place]];
    return moved;
  }

  // A bit for each of eight tags that has this key above its low four bits.
  static unsigned matches(const uint32_t* tags, uint32_t key) {
    unsigned found = 0;
    for (int slot = 0; slot < 8; ++slot) found |= unsigned(tags[slot] >> 4 == key) << slot;
    return found;
  }
};

#ifdef UNSHUFFLE_VECTORS
struct Avx2 {
  VECTOR_TARGET static Cubies permute(const Cubies& cube, const Cubies& next) {
    Cubies moved;
    _mm256_storeu_si256((__m256i*)&moved, _mm256_shuffle_epi8(load(&cube), load(&next)));
    return moved;
  }

  VECTOR_TARGET static unsigned matches(const uint32_t* tags, uint32_t key) {
    const __m256i keys = _mm256_srli_epi32(load(tags), 4);
    return _mm256_movemask_ps(
        _mm256_castsi256_ps(_mm256_cmpeq_epi32(keys, _mm256_set1_epi32(key))));
  }

 private:
  VECTOR_TARGET static __m256i load(const void* bytes) {
    return _mm256_loadu_si256((const __m256i*)bytes);
  }
};
#endif

}  // namespace unshuffle::cube
