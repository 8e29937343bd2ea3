// The cells of a small board, and sets of them.
#pragma once

#include <bit>
#include <cstdint>

#include "api.h"

namespace unshuffle::patterns {

using Cells = uint32_t;

constexpr int kMoves = 4;  // up, down, left, right
constexpr int kNowhere = UNSHUFFLE_TILES_CELLS;

constexpr Cells only(int cell) { return Cells{1} << cell; }
constexpr int first_of(Cells cells) { return std::countr_zero(cells); }

// How many of `cells` come before `cell` in reading order.
constexpr int place_among(Cells cells, int cell) { return std::popcount(cells & (only(cell) - 1)); }

struct Grid {
  static bool accepts(int width, int height) {
    return width >= 2 && height >= 2 && int64_t{width} * height <= UNSHUFFLE_TILES_CELLS;
  }

  Grid(int width, int height) : width(width), size(width * height), all(only(size) - 1) {
    for (int cell = 0; cell < size; ++cell) {
      const int row = cell / width, column = cell % width;
      beside[cell][0] = row > 0 ? cell - width : kNowhere;
      beside[cell][1] = row < height - 1 ? cell + width : kNowhere;
      beside[cell][2] = column > 0 ? cell - 1 : kNowhere;
      beside[cell][3] = column < width - 1 ? cell + 1 : kNowhere;
      if (column > 0) has_left |= only(cell);
      if ((row + column) % 2) dark |= only(cell);
    }
  }

  // The cells one step from any of these.
  Cells around(Cells cells) const {
    return (cells << width | cells >> width | (cells & has_left) >> 1 | (cells << 1 & has_left)) &
           all;
  }

  // Where a blank in `cell` can go without moving a tile that is in `occupied`.
  Cells region(Cells occupied, int cell) const {
    Cells region = only(cell);
    while (const Cells more = around(region) & ~occupied & ~region) region |= more;
    return region;
  }

  // Every move takes a tile to the other colour of a chessboard, and so flips this.
  int parity(Cells cells) const { return std::popcount(cells & dark) % 2; }

  int width, size;
  Cells all, has_left = 0, dark = 0;
  uint8_t beside[UNSHUFFLE_TILES_CELLS][kMoves] = {};
};

}  // namespace unshuffle::patterns
