#include "tiles/beam_evaluator.h"

#include <algorithm>

namespace unshuffle::tiles::suboptimal {
namespace {

constexpr int kSide = UNSHUFFLE_BEAM_SIDE, kReach = UNSHUFFLE_BEAM_REACH;
constexpr int kOrderReach = UNSHUFFLE_BEAM_ORDER_REACH;
constexpr int kBlank = Evaluator::kHeadings - 2, kWall = Evaluator::kHeadings - 1;

bool all_within(const int32_t* numbers, int count, int limit) {
  return numbers && std::all_of(numbers, numbers + count,
                                [&](int number) { return -limit <= number && number <= limit; });
}

// Numbers the offsets within `reach`, row by row.
int clamped_index(int dx, int dy, int reach) {
  return (std::clamp(dy, -reach, reach) + reach) * (2 * reach + 1) + std::clamp(dx, -reach, reach) +
         reach;
}

int signs_of(int dx, int dy) { return clamped_index(dx, dy, 1); }

// Zobrist's random number for a tile in a cell.
uint32_t zobrist_key(int cell, int home) {
  uint64_t bits = (cell * 256 + home + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  return (bits ^ bits >> 27) * 0x94D049BB133111EB >> 32;
}

}  // namespace

bool Evaluator::accepts(const unshuffle_beam_costs& costs) {
  constexpr int kMaxCost = 10'000;
  return all_within(&costs.conflict, 1, kMaxCost) &&
         all_within(costs.orders, 9 * kOrderSpan * kOrderSpan, kMaxCost / 10) &&
         all_within(costs.distances, kMaxCells, 10 * kMaxCost) &&
         all_within(costs.pairs, kOffsetCount / 2 * kHeadings * kHeadings, kMaxCost);
}

Evaluator::Evaluator(Grid grid, const unshuffle_beam_costs& costs, int wildcard)
    : grid_(grid),
      wildcard_(wildcard),
      distance_costs_(costs.distances, costs.distances + kMaxCells),
      blank_cells_(grid.cells()) {
  for (int cell = 0; cell < grid.cells(); ++cell) {
    column_of_.push_back(grid.x(cell));
    row_of_.push_back(grid.y(cell));
  }
  number_ways();
  tabulate_orders(costs);
  tabulate_order_changes();
  const auto pair = [&](int own, int offset, int other) {
    if (offset >= kOffsetCount / 2) std::swap(own, other);
    return costs.pairs[(offset % (kOffsetCount / 2) * kHeadings + own) * kHeadings + other];
  };
  for (int own = 0; own < kHeadings; ++own) {
    for (int offset = 0; offset < kOffsetCount; ++offset) {
      for (int other = 0; other < kHeadings; ++other) {
        pairs_[own][offset][other] = pair(own, offset, other);
        pairs_less_blank_[own][offset][other] =
            pair(own, offset, other) - pair(kBlank, offset, other);
      }
    }
  }
  for (int blank = 0; blank < grid.cells(); ++blank) {
    BlankCell& around = blank_cells_[blank];
    for (int move = 0; move < kMoves; ++move) around.slides[move] = make_slide(blank, move);
    for (int row = 0; row < 5; ++row) {
      for (int column = 0; column < 5; ++column) {
        const int cell = grid.shifted(blank, column - 2, row - 2);
        around.cells[row][column] = std::max(cell, 0);
        for (int home = 0; home < grid.cells(); ++home) {
          around.headings[row][column][home] = cell == kOutside ? kWall : heading(cell, home);
        }
      }
    }
  }
}

int Evaluator::value(const Home* board, int blank) const {
  int sum = 0;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    const int own = heading_in(board, blank, cell);
    for (int offset = 0; offset < kOffsetCount; ++offset) {
      const int other = grid_.shifted(cell, kOffsets[offset][0], kOffsets[offset][1]);
      if (other < cell) sum += pairs_[own][offset][heading_in(board, blank, other)];
    }
    if (cell == blank) continue;
    sum += distance_cost(cell, board[cell]) + order_value(board, blank, cell, cell);
  }
  return sum;
}

int Evaluator::tile_value(const Home* board, int blank, int cell) const {
  const int own = heading(cell, board[cell]);
  int sum = distance_cost(cell, board[cell]);
  for (int offset = 0; offset < kOffsetCount; ++offset) {
    const int other = grid_.shifted(cell, kOffsets[offset][0], kOffsets[offset][1]);
    sum += pairs_[own][offset][heading_in(board, blank, other)];
  }
  return sum + order_value(board, blank, cell, grid_.cells());
}

int Evaluator::heading_in(const Home* board, int blank, int cell) const {
  return cell == kOutside ? kWall : cell == blank ? kBlank : heading(cell, board[cell]);
}

// The cost of one tile's order with those in the first `others` cells.
int Evaluator::order_value(const Home* board, int blank, int cell, int others) const {
  const Home home = board[cell];
  const auto& costs = orders_[row_of_[home] == row_of_[cell]][column_of_[home] == column_of_[cell]];
  const auto cost_with = [&](int other) {
    return costs[signs_[way(cell, other)]][goal_orders_[goal_way(home, board[other])]];
  };
  int sum = blank < others ? -cost_with(blank) : 0;
  for (int other = 0; other < others; ++other) sum += cost_with(other);
  return sum;
}

int Evaluator::distance(const Home* board, int blank) const {
  int sum = 0;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    if (cell != blank) sum += grid_.distance(cell, home_from(cell, board[cell]));
  }
  return sum;
}

uint32_t Evaluator::hash(const Home* board, int blank) const {
  uint32_t bits = 0;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    if (cell != blank) bits ^= zobrist_key(cell, board[cell]);
  }
  return bits;
}

int Evaluator::distance_cost(int cell, int home) const {
  home = home_from(cell, home);
  return distance_costs_[std::abs(row_of_[cell] - row_of_[home]) * kSide +
                         std::abs(column_of_[cell] - column_of_[home])];
}

void Evaluator::number_ways() {
  const int stride = 2 * grid_.width;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    cell_codes_[cell] = goal_codes_[cell] = row_of_[cell] * stride + column_of_[cell];
  }
  no_way_ = 2 * grid_.cells();
  if (wildcard_ != kOutside) goal_codes_[wildcard_] = no_way_ *= 2;
  signs_.assign(2 * no_way_ + 1, signs_of(0, 0));
  goal_orders_.assign(2 * no_way_ + 1, kOrderSpan * kOrderSpan);
  for (int dy = 1 - grid_.height; dy < grid_.height; ++dy) {
    for (int dx = 1 - grid_.width; dx < grid_.width; ++dx) {
      if (dx == 0 && dy == 0) continue;
      signs_[no_way_ + dy * stride + dx] = signs_of(dx, dy);
      goal_orders_[no_way_ + dy * stride + dx] = clamped_index(dx, dy, kOrderReach);
    }
  }
}

void Evaluator::tabulate_orders(const unshuffle_beam_costs& costs) {
  constexpr int kGoalOrders = kOrderSpan * kOrderSpan;
  for (const int in_row : {0, 1}) {
    for (const int in_column : {0, 1}) {
      auto& orders = orders_[in_row][in_column];
      for (int signs = 0; signs < 9; ++signs) {
        std::copy_n(costs.orders + signs * kGoalOrders, kGoalOrders, orders[signs]);
      }
      for (int move = 0; move < kMoves; ++move) {
        const int dx = across(move), dy = down(move);
        for (int apart = 1; apart <= kOrderReach && (dx ? in_row : in_column); ++apart) {
          const int reversed = clamped_index(-apart * dx, -apart * dy, kOrderReach);
          orders[signs_of(dx, dy)][reversed] += costs.conflict;
        }
      }
    }
  }
}

void Evaluator::tabulate_order_changes() {
  for (int move = 0; move < kMoves; ++move) {
    // The tile slides against the blank's move. The lines run across that.
    const int dx = -across(move), dy = -down(move);
    for (const int goal_line : {0, 1, 2}) {
      const auto &before = orders_[goal_line == 0][goal_line == 0],
                 &after = orders_[goal_line == 1][goal_line == 1];
      for (const int goal_order : goal_orders_) {
        OrderChange& change = order_changes_.emplace_back();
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

int Evaluator::heading(int cell, int home) const {
  home = home_from(cell, home);
  return clamped_index(column_of_[home] - column_of_[cell], row_of_[home] - row_of_[cell], kReach);
}

Evaluator::Slide Evaluator::make_slide(int blank, int move) const {
  Slide slide{};
  const int from = slide.from = grid_.neighbour(blank, move);
  if (from == kOutside) return slide;
  const bool changes_row = move == kUp || move == kDown;
  const std::vector<uint8_t>& line_of = changes_row ? row_of_ : column_of_;
  slide.line_step = changes_row ? 1 : grid_.width;
  slide.line_length = changes_row ? grid_.width : grid_.height;
  slide.place_in_line = changes_row ? grid_.x(from) : grid_.y(from);
  const int before = slide.place_in_line * slide.line_step;
  slide.line_start = {from - before, blank - before};
  const int offset =
      std::find(kOffsets, kOffsets + kOffsetCount, std::array{across(move), down(move)}) - kOffsets;
  for (int home = 0; home < grid_.cells(); ++home) {
    const int goal_line = line_of[home] == line_of[from]    ? 0
                          : line_of[home] == line_of[blank] ? 1
                                                            : 2;
    const uint8_t old_heading = heading(from, home), new_heading = heading(blank, home);
    slide.tiles.push_back({
        .change = distance_cost(blank, home) + pairs_[new_heading][offset][kBlank] -
                  distance_cost(from, home) - pairs_[kBlank][offset][old_heading],
        .hash_change = zobrist_key(blank, home) ^ zobrist_key(from, home),
        .heading_before = old_heading,
        .heading_after = new_heading,
        .distance_change = int8_t(grid_.distance(blank, home_from(blank, home)) -
                                  grid_.distance(from, home_from(from, home))),
        .order_changes = order_changes_at(move, goal_line) + no_way_ - goal_codes_[home],
    });
  }
  return slide;
}

}  // namespace unshuffle::tiles::suboptimal
