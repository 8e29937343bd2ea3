#include "tiles/beam_evaluator.h"

#include <algorithm>

namespace unshuffle::tiles::suboptimal {
namespace {

constexpr int kSide = UNSHUFFLE_BEAM_SIDE, kReach = UNSHUFFLE_BEAM_REACH;
constexpr int kOrderReach = UNSHUFFLE_BEAM_ORDER_REACH, kOrderSpan = 2 * kOrderReach + 1;
constexpr int kOrders = 3 * 3 * kOrderSpan * kOrderSpan;
constexpr int kBlank = Evaluator::kHeadings - 2, kWall = Evaluator::kHeadings - 1;

bool all_within(const int32_t* numbers, int count, int limit) {
  return numbers && std::all_of(numbers, numbers + count,
                                [&](int number) { return -limit <= number && number <= limit; });
}

// Zobrist's random number for a tile in a cell.
uint32_t zobrist_key(int cell, int home) {
  uint64_t bits = (cell * 256 + home + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  return (bits ^ bits >> 27) * 0x94D049BB133111EB >> 32;
}

}  // namespace

bool Evaluator::accepts(const unshuffle_beam_costs& costs) {
  constexpr int kMaxCost = 10'000;
  return all_within(&costs.conflict, 1, kMaxCost) && all_within(costs.orders, kOrders, kMaxCost / 10) &&
         all_within(costs.distances, kMaxCells, 10 * kMaxCost) &&
         all_within(costs.pairs, kOffsetCount / 2 * kHeadings * kHeadings, kMaxCost);
}

Evaluator::Evaluator(Grid grid, const unshuffle_beam_costs& costs, int wildcard)
    : grid_(grid),
      conflict_(costs.conflict),
      wildcard_(wildcard),
      distance_costs_(costs.distances, costs.distances + kMaxCells),
      order_costs_(costs.orders, costs.orders + kOrders),
      blank_cells_(grid.cells()) {
  for (int cell = 0; cell < grid.cells(); ++cell) {
    column_of_.push_back(grid.x(cell));
    row_of_.push_back(grid.y(cell));
  }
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
  const auto heading_in = [&](int cell) {
    return cell == kOutside ? kWall : cell == blank ? kBlank : heading(cell, board[cell]);
  };
  int sum = 0;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    for (int offset = 0; offset < kOffsetCount; ++offset) {
      const int other = grid_.shifted(cell, kOffsets[offset][0], kOffsets[offset][1]);
      if (other < cell) sum += pairs_[heading_in(cell)][offset][heading_in(other)];
    }
    if (cell == blank) continue;
    const Home home = board[cell];
    sum += distance_cost(cell, home);
    for (int other = 0; other < cell; ++other) {
      if (other == blank) continue;
      const int dx = column_of_[other] - column_of_[cell], dy = row_of_[other] - row_of_[cell];
      const auto& line_of = dy == 0 ? row_of_ : column_of_;
      sum += order_cost(dx, dy, home, board[other], line_of[home] == line_of[cell]);
    }
  }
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

// For a tile whose goal cell is `own`, with another at (dx, dy) from it. If they are in one line,
// `is_goal_line` says whether the first belongs in it.
int Evaluator::order_cost(int dx, int dy, Home own, Home other, bool is_goal_line) const {
  if (own == other || own == wildcard_ || other == wildcard_) return 0;
  const int goal_dx = column_of_[other] - column_of_[own], goal_dy = row_of_[other] - row_of_[own];
  const auto index = [](int offset, int reach) { return std::clamp(offset, -reach, reach) + reach; };
  const int now = 3 * index(dy, 1) + index(dx, 1);
  const int goal = kOrderSpan * index(goal_dy, kOrderReach) + index(goal_dx, kOrderReach);
  const bool is_reversed = (dy == 0 && goal_dy == 0 && dx * goal_dx < 0) ||
                           (dx == 0 && goal_dx == 0 && dy * goal_dy < 0);
  return order_costs_[now * kOrderSpan * kOrderSpan + goal] + (is_goal_line && is_reversed) * conflict_;
}

// The tile that slides belongs in line 0, which it leaves, in line 1, which it enters, or else in 2.
// Goal codes subtract, so that pairs of tiles with one way between their goals share an index.
int Evaluator::order_index(int move, int goal_line, Home own, Home other) const {
  return (3 * move + goal_line) * (2 * no_offset_ + 1) + no_offset_ + goal_codes_[other] -
         goal_codes_[own];
}

void Evaluator::tabulate_order_changes() {
  for (int home = 0; home < grid_.cells(); ++home) {
    goal_codes_[home] = row_of_[home] * 2 * grid_.width + column_of_[home];
  }
  no_offset_ = 2 * grid_.cells();
  if (wildcard_ != kOutside) goal_codes_[wildcard_] = no_offset_ *= 2;
  order_changes_.resize(3 * kMoves * (2 * no_offset_ + 1));
  std::vector<bool> is_done(order_changes_.size());
  for (int own = 0; own < grid_.cells(); ++own) {
    for (int other = 0; other < grid_.cells(); ++other) {
      if (is_done[order_index(0, 0, own, other)]) continue;
      is_done[order_index(0, 0, own, other)] = true;
      for (int move = 0; move < kMoves; ++move) {
        // The tile slides against the blank's move. The lines run across that.
        const int dx = -across(move), dy = -down(move);
        for (const int goal_line : {0, 1, 2}) {
          OrderChange& change = order_changes_[order_index(move, goal_line, own, other)];
          for (const int line : {0, 1}) {
            for (const int side : {0, 1}) {
              const int x = dx ? line * dx : 2 * side - 1, y = dy ? line * dy : 2 * side - 1;
              change[line][side] = order_cost(x - dx, y - dy, own, other, goal_line == 1) -
                                   order_cost(x, y, own, other, goal_line == 0);
            }
          }
        }
      }
    }
  }
}

int Evaluator::heading(int cell, int home) const {
  home = home_from(cell, home);
  const int dx = std::clamp(column_of_[home] - column_of_[cell], -kReach, kReach);
  const int dy = std::clamp(row_of_[home] - row_of_[cell], -kReach, kReach);
  return (dy + kReach) * (2 * kReach + 1) + dx + kReach;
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
    const int goal_line = line_of[home] == line_of[from] ? 0 : line_of[home] == line_of[blank] ? 1 : 2;
    const uint8_t old_heading = heading(from, home), new_heading = heading(blank, home);
    slide.tiles.push_back({
        .change = distance_cost(blank, home) + pairs_[new_heading][offset][kBlank] -
                  distance_cost(from, home) - pairs_[kBlank][offset][old_heading],
        .hash_change = zobrist_key(blank, home) ^ zobrist_key(from, home),
        .heading_before = old_heading,
        .heading_after = new_heading,
        .distance_change = int8_t(grid_.distance(blank, home_from(blank, home)) -
                                  grid_.distance(from, home_from(from, home))),
        .order_changes = order_index(move, goal_line, home, 0) - goal_codes_[0],
    });
  }
  return slide;
}

}  // namespace unshuffle::tiles::suboptimal
