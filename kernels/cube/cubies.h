// The cube on the cubie level: a 32-byte value that multiplies and inverts.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "api.h"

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

}  // namespace unshuffle::cube
