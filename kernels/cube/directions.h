// The six directions of a two-phase search: three axes, on the cube and then on its inverse.
#pragma once

#include <algorithm>
#include <vector>

#include "cube/coordinates.h"

namespace unshuffle::cube {

constexpr int kDirections = 6;

// The cube rotated so that one of its axes is U-D, and perhaps inverted. `moves` are the allowed
// moves, rotated likewise.
struct Direction {
  CubieCube cube, permutation;
  MoveSet moves;
};

// Maps a move of the cube as rotated for this axis back to a move of the cube as given.
inline int unrotate(const Coordinates& coordinates, int move, int axis) {
  while (axis-- > 0) move = coordinates.urf_conjugate[move];
  return move;
}

inline std::array<Direction, kDirections> directions_of(const Coordinates& coordinates,
                                                        CubieCube cube, MoveSet allowed) {
  std::array<Direction, kDirections> directions;
  for (int axis = 0; axis < 3; ++axis) {
    MoveSet moves = 0;
    for (int move = 0; move < kMoves; ++move) {
      moves |= (allowed >> unrotate(coordinates, move, axis) & 1) << move;
    }
    directions[axis] = {cube, cube.without_orientation(), moves};
    directions[axis + 3] = {cube.inverse(), cube.inverse().without_orientation(), moves};
    cube = coordinates.urf_rotation.inverse() * cube * coordinates.urf_rotation;
  }
  return directions;
}

// Turns the solution of one direction into that of the cube as given.
inline std::vector<int32_t> as_given(const Coordinates& coordinates, std::vector<int32_t> moves,
                                     int direction) {
  for (int32_t& move : moves) {
    move = unrotate(coordinates, direction < 3 ? move : inverse_of(move), direction % 3);
  }
  if (direction >= 3) std::ranges::reverse(moves);
  return moves;
}

}  // namespace unshuffle::cube
