// The terms of the beam's evaluation that look at every two tiles: their order, and their linear
// conflicts. A move changes them only between the tile that slides and those of two lines.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "api.h"
#include "common/compiler.h"
#include "tiles/beam_grid.h"

namespace unshuffle::tiles::suboptimal {

class OrderCosts {
 public:
  static constexpr int kReach = UNSHUFFLE_BEAM_ORDER_REACH;
  // The two indices of unshuffle_beam_costs::orders: the signs of the offset from one tile to
  // another, and the clamped offset between their goals.
  static constexpr int kSigns = 9, kGoalOrders = (2 * kReach + 1) * (2 * kReach + 1);

  // The row or column that a sliding tile leaves (line 0), and the one that it enters (line 1).
  struct Lines {
    std::array<int, 2> start;
    int step, length, place;  // the tile has the same place in both
  };

  // A tile whose home is `wildcard` costs nothing with any other.
  OrderCosts(Grid grid, const unshuffle_beam_costs& costs, int wildcard);

  // The cost of the tile in `cell` with those in the first `others` cells.
  int cost(const Home* board, int blank, int cell, int others) const;

  // The arguments of `change`, to precompute for each move that stays on the board.
  Lines lines_of(int blank, int move) const;
  int32_t changes_of(int blank, int move, Home home) const;

  ALWAYS_INLINE int change(const Lines& lines, int32_t changes, const Home* board) const {
    const Change* with = &changes_[changes];
    const Home *left = board + lines.start[0], *entered = board + lines.start[1];
    int sum = 0;
    const auto add = [&](int place, int side) {
      const int at = place * lines.step;
      sum += with[goal_codes_[left[at]]][0][side] + with[goal_codes_[entered[at]]][1][side];
    };
    for (int place = 0; place < lines.place; ++place) add(place, 0);
    for (int place = lines.place + 1; place < lines.length; ++place) add(place, 1);
    return sum;
  }

 private:
  // For a sliding tile and one other: [the other's line][whether it is later in that line].
  using Change = std::array<std::array<int16_t, 2>, 2>;
  static constexpr int kGoalLines = 3;  // the sliding tile belongs in line 0, in line 1, or neither

  void number_offsets(int wildcard);
  void tabulate_costs(const unshuffle_beam_costs& costs);
  void tabulate_changes();

  Grid grid_;
  // An offset's number is zero_offset_ plus the difference of two codes, as on a 0x88 chessboard.
  // The wildcard's goal code is so far off that no two cells have its offsets.
  std::array<int16_t, UNSHUFFLE_BEAM_SIDE * UNSHUFFLE_BEAM_SIDE> cell_codes_, goal_codes_;
  int zero_offset_;
  std::vector<uint8_t> signs_, goal_orders_;  // [offset]
  // [whether a tile is in its goal row][and column][signs][goal order]: its cost with another tile.
  // One more goal order, which is free, is for the wildcard and for a tile with itself.
  int16_t costs_[2][2][kSigns][kGoalOrders + 1] = {};
  std::vector<Change> changes_;  // [move][goal line][offset between the goals]
};

}  // namespace unshuffle::tiles::suboptimal
