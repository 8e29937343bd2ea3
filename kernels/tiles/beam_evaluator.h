// The beam's evaluation function, and its incremental update for each move. api.h lists its terms.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "api.h"
#include "common/compiler.h"
#include "tiles/beam_grid.h"
#include "tiles/beam_order.h"

namespace unshuffle::tiles::suboptimal {

class Evaluator {
 public:
  static constexpr int kMaxCells = UNSHUFFLE_BEAM_SIDE * UNSHUFFLE_BEAM_SIDE;
  static constexpr int kHeadings = UNSHUFFLE_BEAM_HEADINGS;

  // The effects of one slide that depend only on which tile moves.
  struct TileEffect {
    int32_t change;  // in the terms that involve no other tile
    uint32_t hash_change;
    uint8_t heading_before, heading_after;
    int8_t distance_change;
    int32_t order_changes;  // for OrderCosts::change
  };

  // One move from one cell of the blank: a tile goes from `from` into the blank.
  struct Slide {
    int from = kOutside;
    std::vector<TileEffect> tiles;  // [home]
    OrderCosts::Lines lines;
  };

  // What is precomputed for one cell of the blank: its moves, and the five by five cells around it.
  struct BlankCell {
    std::array<Slide, kMoves> slides;
    uint8_t cells[5][5];                // any will do for one outside the board
    uint8_t headings[5][5][kMaxCells];  // [home] of the tile there
  };

  static bool accepts(const unshuffle_beam_costs& costs);
  // A tile whose home is `wildcard` is at home wherever it is.
  Evaluator(Grid grid, const unshuffle_beam_costs& costs, int wildcard = kOutside);

  int value(const Home* board, int blank) const;
  int distance(const Home* board, int blank) const;
  uint32_t hash(const Home* board, int blank) const;

  // Exchanges the homes of the tiles in two cells, and returns the change in value.
  int exchange(Home* board, int blank, int first, int second) const;
  int distance_cost(int cell, int home) const;

  const BlankCell& blank_cell(int blank) const { return blank_cells_[blank]; }

  // The move is a constant so that the loop unrolls into loads from fixed offsets.
  template <Move move>
  ALWAYS_INLINE int change(const BlankCell& around, const Home* board) const {
    const Slide& slide = around.slides[move];
    const Home home = board[slide.from];
    const TileEffect& tile = slide.tiles[home];
    const auto heading_at = [&](int dx, int dy) {
      return around.headings[2 + dy][2 + dx][board[around.cells[2 + dy][2 + dx]]];
    };
    int sum = tile.change;
    UNROLL(8)
    for (int offset = 0; offset < kOffsetCount; ++offset) {
      const auto [dx, dy] = kOffsets[offset];
      if (dx != across(move) || dy != down(move)) {
        sum += pairs_less_blank_[tile.heading_after][offset][heading_at(dx, dy)];
      }
      if (dx != -across(move) || dy != -down(move)) {
        sum -= pairs_less_blank_[tile.heading_before][offset]
                                [heading_at(across(move) + dx, down(move) + dy)];
      }
    }
    return sum + order_.change(slide.lines, tile.order_changes, board);
  }

 private:
  // The offsets of a cell's neighbours: those of unshuffle_beam_costs, then their opposites.
  static constexpr int kOffsetCount = 8;
  static constexpr std::array<int, 2> kOffsets[kOffsetCount] = {
      {1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}};

  // The terms of the value that involve the tile in one cell.
  int tile_value(const Home* board, int blank, int cell) const;
  int home_from(int cell, int home) const { return home == wildcard_ ? cell : home; }
  int heading(int cell, int home) const;
  int heading_in(const Home* board, int blank, int cell) const;
  Slide make_slide(int blank, int move) const;

  Grid grid_;
  int wildcard_;
  std::vector<int> distance_costs_;
  std::vector<uint8_t> column_of_, row_of_;
  OrderCosts order_;
  // [a cell's heading][offset][the neighbour's heading]: the pair's cost, and the same less its
  // cost with the blank in that cell.
  int16_t pairs_[kHeadings][kOffsetCount][kHeadings],
      pairs_less_blank_[kHeadings][kOffsetCount][kHeadings];
  std::vector<BlankCell> blank_cells_;
};

}  // namespace unshuffle::tiles::suboptimal
