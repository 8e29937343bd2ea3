// Pushes, and the index of a pattern database that counts them. api.h describes both.
#pragma once

#include <array>
#include <cstdint>

#include "api.h"
#include "tiles/beam_grid.h"

namespace unshuffle::tiles::pushes {

using suboptimal::Grid;
using suboptimal::kOutside;

enum Axis { kVertical, kHorizontal, kAxes };

// The cells that the blank passes in the longest push one way.
struct Ray {
  int step, length;
};

inline std::array<Ray, 2> rays(const Grid& grid, int blank, int axis) {
  const int x = grid.x(blank), y = grid.y(blank);
  if (axis == kVertical) return {{{-grid.width, y}, {grid.width, grid.height - 1 - y}}};
  return {{{-1, x}, {1, grid.width - 1 - x}}};
}

inline bool fits(int width, int height) {
  return width >= 2 && height >= 2 && int64_t{width} * height <= UNSHUFFLE_PUSH_CELLS;
}

// The cell of each tile of a group.
using Placement = std::array<uint8_t, UNSHUFFLE_PUSH_GROUP>;

// The lexicographic rank of a placement. The count is a constant so that the loops unroll.
template <int tiles>
size_t rank_of(const Placement& cells, int size) {
  size_t rank = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    int digit = cells[tile];
    for (int earlier = 0; earlier < tile; ++earlier) digit -= cells[earlier] < cells[tile];
    rank = rank * (size - tile) + digit;
  }
  return rank;
}

// Calls body.operator()<tiles>(), for 1 to UNSHUFFLE_PUSH_GROUP tiles.
template <int most = UNSHUFFLE_PUSH_GROUP, class Body>
void with_constant(int tiles, Body body) {
  if (tiles == most) return body.template operator()<most>();
  if constexpr (most > 1) with_constant<most - 1>(tiles, body);
}

// The blank comes last, so a push that moves none of the group stays in the same cache line.
constexpr size_t entry_of(size_t rank, int axis, int blank, int size) {
  return (rank * kAxes + axis) * size + blank;
}

}  // namespace unshuffle::tiles::pushes
