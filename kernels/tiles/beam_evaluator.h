// The beam's evaluation function, and its incremental update for each move. api.h lists its terms.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "api.h"
#include "tiles/beam_grid.h"

namespace unshuffle::tiles::suboptimal {

// A board is an array of homes: for each cell, the goal cell of what is in it.
using Home = uint8_t;

class Evaluator {
 public:
  static constexpr int kMaxCells = UNSHUFFLE_BEAM_SIDE * UNSHUFFLE_BEAM_SIDE;
  static constexpr int kHeadings = UNSHUFFLE_BEAM_HEADINGS;
  static constexpr int kOrderSpan = 2 * UNSHUFFLE_BEAM_ORDER_REACH + 1;

  // The effects of one slide that depend only on which tile moves.
  struct TileEffect {
    int32_t change;  // in the terms that involve no other tile
    uint32_t hash_change;
    uint8_t heading_before, heading_after;
    int8_t distance_change;
    int32_t order_changes;  // where in order_changes_ those with other tiles are
  };

  // One move from one cell of the blank: a tile goes from `from` into the blank.
  struct Slide {
    int from = kOutside;
    std::vector<TileEffect> tiles;  // [home]
    // The row or column that the tile leaves, and the one that it enters. Its order changes with
    // the tiles of these two alone.
    std::array<int, 2> line_start;
    int line_step, line_length, place_in_line;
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

  // The terms of the value that involve the tile in one cell.
  int tile_value(const Home* board, int blank, int cell) const;
  int distance_cost(int cell, int home) const;

  const BlankCell& blank_cell(int blank) const { return blank_cells_[blank]; }

  // The move is a constant so that the loop unrolls into loads from fixed offsets.
  template <Move move>
  [[gnu::always_inline]] int change(const BlankCell& around, const Home* board) const {
    const Slide& slide = around.slides[move];
    const Home home = board[slide.from];
    const TileEffect& tile = slide.tiles[home];
    const auto heading_at = [&](int dx, int dy) {
      return around.headings[2 + dy][2 + dx][board[around.cells[2 + dy][2 + dx]]];
    };
    int sum = tile.change;
#pragma GCC unroll 8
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
    return sum + order_change(slide, &order_changes_[tile.order_changes], board);
  }

 private:
  // The offsets of a cell's neighbours: those of unshuffle_beam_costs, then their opposites.
  static constexpr int kOffsetCount = 8;
  static constexpr std::array<int, 2> kOffsets[kOffsetCount] = {
      {1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}};

  // The change in the order of a sliding tile with one other, by [line][side]: the other is in the
  // line that it leaves or enters, and before or after it in that line.
  using OrderChange = std::array<std::array<int16_t, 2>, 2>;

  [[gnu::always_inline]] int order_change(const Slide& slide, const OrderChange* changes,
                                          const Home* board) const {
    const Home *left = board + slide.line_start[0], *entered = board + slide.line_start[1];
    int sum = 0;
    const auto add = [&](int place, int side) {
      const int at = place * slide.line_step;
      sum += changes[goal_codes_[left[at]]][0][side] + changes[goal_codes_[entered[at]]][1][side];
    };
    for (int place = 0; place < slide.place_in_line; ++place) add(place, 0);
    for (int place = slide.place_in_line + 1; place < slide.line_length; ++place) add(place, 1);
    return sum;
  }

  // Codes subtract, so that all pairs of cells with one way between them share a number. Any pair
  // with the wildcard's goal has a number beyond those.
  int way(int from, int to) const { return no_way_ + cell_codes_[to] - cell_codes_[from]; }
  int goal_way(Home from, Home to) const { return no_way_ + goal_codes_[to] - goal_codes_[from]; }

  // The tile that slides belongs in line 0, which it leaves, in line 1, which it enters, or else
  // in 2.
  int order_changes_at(int move, int goal_line) const {
    return (3 * move + goal_line) * goal_orders_.size();
  }

  void number_ways();
  void tabulate_orders(const unshuffle_beam_costs& costs);
  void tabulate_order_changes();
  int order_value(const Home* board, int blank, int cell, int others) const;
  int home_from(int cell, int home) const { return home == wildcard_ ? cell : home; }
  int heading(int cell, int home) const;
  int heading_in(const Home* board, int blank, int cell) const;
  Slide make_slide(int blank, int move) const;

  Grid grid_;
  int wildcard_;
  std::vector<int> distance_costs_;
  std::vector<uint8_t> column_of_, row_of_;
  std::array<int16_t, kMaxCells> cell_codes_, goal_codes_;
  int no_way_;
  std::vector<uint8_t> signs_, goal_orders_;  // [way]: the two indices of costs.orders
  // [whether a tile is in its goal row][and column][signs][goal order]: its cost with another tile,
  // linear conflicts included. The last goal order is the wildcard's, and is free.
  int16_t orders_[2][2][9][kOrderSpan * kOrderSpan + 1] = {};
  std::vector<OrderChange> order_changes_;
  // [a cell's heading][offset][the neighbour's heading]: the pair's cost, and the same less its
  // cost with the blank in that cell.
  int16_t pairs_[kHeadings][kOffsetCount][kHeadings],
      pairs_less_blank_[kHeadings][kOffsetCount][kHeadings];
  std::vector<BlankCell> blank_cells_;
};

}  // namespace unshuffle::tiles::suboptimal
