#include "tiles/beam_order.h"

#include <algorithm>

namespace unshuffle::tiles::suboptimal {
namespace {

int signs_of(int dx, int dy) { return clamped_index(dx, dy, 1); }

}  // namespace

OrderCosts::OrderCosts(Grid grid, const unshuffle_beam_costs& costs, int wildcard) : grid_(grid) {
  number_offsets(wildcard);
  tabulate_costs(costs);
  tabulate_changes();
}

int OrderCosts::cost(const Home* board, int blank, int cell, int others) const {
  const Home home = board[cell];
  const auto& costs = costs_[grid_.y(home) == grid_.y(cell)][grid_.x(home) == grid_.x(cell)];
  const auto cost_with = [&](int other) {
    const int offset = zero_offset_ + cell_codes_[other] - cell_codes_[cell];
    const int goal_offset = zero_offset_ + goal_codes_[board[other]] - goal_codes_[home];
    return costs[signs_[offset]][goal_orders_[goal_offset]];
  };
  int sum = blank < others ? -cost_with(blank) : 0;  // cheaper than a test in the loop
  for (int other = 0; other < others; ++other) sum += cost_with(other);
  return sum;
}

OrderCosts::Lines OrderCosts::lines_of(int blank, int move) const {
  const int from = grid_.neighbour(blank, move);
  const bool are_rows = down(move) != 0;
  const int step = are_rows ? 1 : grid_.width, place = are_rows ? grid_.x(from) : grid_.y(from);
  return {.start = {from - place * step, blank - place * step},
          .step = step,
          .length = are_rows ? grid_.width : grid_.height,
          .place = place};
}

// An index in changes_, to which the other tile's goal code is still to be added.
int32_t OrderCosts::changes_of(int blank, int move, Home home) const {
  const auto is_goal_line = [&](int cell) {
    return down(move) ? grid_.y(cell) == grid_.y(home) : grid_.x(cell) == grid_.x(home);
  };
  const int goal_line = is_goal_line(grid_.neighbour(blank, move)) ? 0
                        : is_goal_line(blank)                      ? 1
                                                                   : 2;
  return (kGoalLines * move + goal_line) * goal_orders_.size() + zero_offset_ - goal_codes_[home];
}

void OrderCosts::number_offsets(int wildcard) {
  const int stride = 2 * grid_.width;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    cell_codes_[cell] = goal_codes_[cell] = grid_.y(cell) * stride + grid_.x(cell);
  }
  zero_offset_ = (wildcard == kOutside ? 1 : 2) * grid_.height * stride;
  if (wildcard != kOutside) goal_codes_[wildcard] = zero_offset_;
  signs_.assign(2 * zero_offset_ + 1, signs_of(0, 0));
  goal_orders_.assign(2 * zero_offset_ + 1, kGoalOrders);
  for (int dy = 1 - grid_.height; dy < grid_.height; ++dy) {
    for (int dx = 1 - grid_.width; dx < grid_.width; ++dx) {
      if (dx == 0 && dy == 0) continue;
      signs_[zero_offset_ + dy * stride + dx] = signs_of(dx, dy);
      goal_orders_[zero_offset_ + dy * stride + dx] = clamped_index(dx, dy, kReach);
    }
  }
}

void OrderCosts::tabulate_costs(const unshuffle_beam_costs& costs) {
  for (const int in_row : {0, 1}) {
    for (const int in_column : {0, 1}) {
      auto& table = costs_[in_row][in_column];
      for (int signs = 0; signs < kSigns; ++signs) {
        std::copy_n(costs.orders + signs * kGoalOrders, kGoalOrders, table[signs]);
      }
      // A linear conflict: the other tile lies one way along the goal line, and belongs the other.
      for (int move = 0; move < kMoves; ++move) {
        const int dx = across(move), dy = down(move);
        if (!(dx ? in_row : in_column)) continue;
        for (int apart = 1; apart <= kReach; ++apart) {
          const int reversed = clamped_index(-apart * dx, -apart * dy, kReach);
          table[signs_of(dx, dy)][reversed] += costs.conflict;
        }
      }
    }
  }
}

void OrderCosts::tabulate_changes() {
  for (int move = 0; move < kMoves; ++move) {
    // The tile slides against the blank's move. The lines run across that.
    const int dx = -across(move), dy = -down(move);
    for (int goal_line = 0; goal_line < kGoalLines; ++goal_line) {
      // No other tile of the two lines is in line with the slide, so one flag serves as both.
      const auto &before = costs_[goal_line == 0][goal_line == 0],
                 &after = costs_[goal_line == 1][goal_line == 1];
      for (const int goal_order : goal_orders_) {
        Change& change = changes_.emplace_back();
        for (const int line : {0, 1}) {
          for (const int side : {0, 1}) {
            const int x = dx ? line * dx : 2 * side - 1, y = dy ? line * dy : 2 * side - 1;
            change[line][side] =
                after[signs_of(x - dx, y - dy)][goal_order] - before[signs_of(x, y)][goal_order];
          }
        }
      }
    }
  }
}

}  // namespace unshuffle::tiles::suboptimal
