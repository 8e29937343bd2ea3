#include "tiles/beam_evaluator.h"

#include <algorithm>

namespace unshuffle::tiles::suboptimal {
namespace {

constexpr int kSide = UNSHUFFLE_BEAM_SIDE, kReach = UNSHUFFLE_BEAM_REACH;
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
  return all_within(&costs.conflict, 1, kMaxCost) &&
         all_within(costs.orders, OrderCosts::kSigns * OrderCosts::kGoalOrders, kMaxCost / 10) &&
         all_within(costs.distances, kMaxCells, 10 * kMaxCost) &&
         all_within(costs.pairs, kOffsetCount / 2 * kHeadings * kHeadings, kMaxCost);
}

Evaluator::Evaluator(Grid grid, const unshuffle_beam_costs& costs, int wildcard)
    : grid_(grid),
      wildcard_(wildcard),
      distance_costs_(costs.distances, costs.distances + kMaxCells),
      order_(grid, costs, wildcard),
      blank_cells_(grid.cells()) {
  for (int cell = 0; cell < grid.cells(); ++cell) {
    column_of_.push_back(grid.x(cell));
    row_of_.push_back(grid.y(cell));
  }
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
    sum += distance_cost(cell, board[cell]) + order_.cost(board, blank, cell, cell);
  }
  return sum;
}

int Evaluator::exchange(Home* board, int blank, int first, int second) const {
  const auto assign = [&](int cell, Home home) {
    const int before = tile_value(board, blank, cell);
    board[cell] = home;
    return tile_value(board, blank, cell) - before;
  };
  const Home first_home = board[first];
  const int change = assign(first, board[second]);
  return change + assign(second, first_home);
}

int Evaluator::tile_value(const Home* board, int blank, int cell) const {
  const int own = heading(cell, board[cell]);
  int sum = distance_cost(cell, board[cell]);
  for (int offset = 0; offset < kOffsetCount; ++offset) {
    const int other = grid_.shifted(cell, kOffsets[offset][0], kOffsets[offset][1]);
    sum += pairs_[own][offset][heading_in(board, blank, other)];
  }
  return sum + order_.cost(board, blank, cell, grid_.cells());
}

int Evaluator::heading_in(const Home* board, int blank, int cell) const {
  return cell == kOutside ? kWall : cell == blank ? kBlank : heading(cell, board[cell]);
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

int Evaluator::heading(int cell, int home) const {
  home = home_from(cell, home);
  return clamped_index(column_of_[home] - column_of_[cell], row_of_[home] - row_of_[cell], kReach);
}

Evaluator::Slide Evaluator::make_slide(int blank, int move) const {
  Slide slide{};
  const int from = slide.from = grid_.neighbour(blank, move);
  if (from == kOutside) return slide;
  slide.lines = order_.lines_of(blank, move);
  const int offset =
      std::find(kOffsets, kOffsets + kOffsetCount, std::array{across(move), down(move)}) - kOffsets;
  for (int home = 0; home < grid_.cells(); ++home) {
    const uint8_t old_heading = heading(from, home), new_heading = heading(blank, home);
    slide.tiles.push_back({
        .change = distance_cost(blank, home) + pairs_[new_heading][offset][kBlank] -
                  distance_cost(from, home) - pairs_[kBlank][offset][old_heading],
        .hash_change = zobrist_key(blank, home) ^ zobrist_key(from, home),
        .heading_before = old_heading,
        .heading_after = new_heading,
        .distance_change = int8_t(grid_.distance(blank, home_from(blank, home)) -
                                  grid_.distance(from, home_from(from, home))),
        .order_changes = order_.changes_of(blank, move, home),
    });
  }
  return slide;
}

}  // namespace unshuffle::tiles::suboptimal
