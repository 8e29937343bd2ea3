// The cells of a small board, and sets of them as bitboards.
#pragma once

#include <bit>
#include <cstdint>

#include "api.h"

namespace unshuffle::tiles::optimal {

using Cells = uint32_t;

constexpr int kMoves = 4;  // up, down, left, right
constexpr int kNowhere = UNSHUFFLE_TILES_CELLS;

constexpr Cells cell_bit(int cell) { return Cells{1} << cell; }
constexpr int first_of(Cells cells) { return std::countr_zero(cells); }

// How many of `cells` come before `cell` in reading order.
constexpr int index_among(Cells cells, int cell) {
  return std::popcount(cells & (cell_bit(cell) - 1));
}

struct Grid {
  static bool accepts(int width, int height) {
    return width >= 2 && height >= 2 && int64_t{width} * height <= UNSHUFFLE_TILES_CELLS;
  }

  Grid(int width, int height) : width(width), size(width * height), all(cell_bit(size) - 1) {
    for (int cell = 0; cell < size; ++cell) {
      const int row = cell / width, column = cell % width;
      neighbours[cell][0] = row > 0 ? cell - width : kNowhere;
      neighbours[cell][1] = row < height - 1 ? cell + width : kNowhere;
      neighbours[cell][2] = column > 0 ? cell - 1 : kNowhere;
      neighbours[cell][3] = column < width - 1 ? cell + 1 : kNowhere;
      if (column > 0) has_left |= cell_bit(cell);
      if ((row + column) % 2) dark |= cell_bit(cell);
    }
  }

  // The cells one step from any of these.
  Cells around(Cells cells) const {
    return (cells << width | cells >> width | (cells & has_left) >> 1 | (cells << 1 & has_left)) &
           all;
  }

  // Where a blank in `cell` can go without moving a tile that is in `occupied`.
  Cells region(Cells occupied, int cell) const {
    Cells region = cell_bit(cell);
    while (const Cells more = around(region) & ~occupied & ~region) region |= more;
    return region;
  }

  // How many of `cells` are dark on a chessboard, modulo 2. Every move of a tile flips this.
  int parity(Cells cells) const { return std::popcount(cells & dark) % 2; }

  int width, size;
  Cells all, has_left = 0, dark = 0;
  uint8_t neighbours[UNSHUFFLE_TILES_CELLS][kMoves] = {};
};

}  // namespace unshuffle::tiles::optimal
