#include "tiles/beam_value.h"

#include <algorithm>

namespace unshuffle::sliding {
namespace {

constexpr int kSide = UNSHUFFLE_BEAM_SIDE, kReach = UNSHUFFLE_BEAM_REACH;
constexpr int kHeadings = UNSHUFFLE_BEAM_HEADINGS, kBlank = kHeadings - 2, kWall = kHeadings - 1;
constexpr int kPairs = kHeadings * kHeadings;

bool all_within(const int32_t* numbers, int count, int most) {
  return numbers && std::all_of(numbers, numbers + count,
                                [&](int number) { return -most <= number && number <= most; });
}

// Zobrist's random number for a tile in a cell.
uint32_t key(int cell, int home) {
  uint64_t bits = (cell * 256 + home + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  return (bits ^ bits >> 27) * 0x94D049BB133111EB >> 32;
}

}  // namespace

bool Valuer::accepts(const unshuffle_beam_costs& costs) {
  constexpr int kDearest = 10'000;
  return 0 <= costs.offset_count && costs.offset_count <= kMostOffsets &&
         all_within(&costs.conflict, 1, kDearest) &&
         all_within(costs.away, kSide * kSide, kDearest) &&
         all_within(costs.offsets, 2 * costs.offset_count, kSide) &&
         all_within(costs.pairs, kPairs * costs.offset_count, kDearest);
}

Valuer::Valuer(Grid grid, const unshuffle_beam_costs& costs)
    : grid_(grid), conflict_(costs.conflict), away_(costs.away, costs.away + kSide * kSide) {
  for (int cell = 0; cell < grid.cells(); ++cell) {
    column_of_.push_back(grid.x(cell));
    row_of_.push_back(grid.y(cell));
    for (int home = 0; home < grid.cells(); ++home) {
      const int dx = std::clamp(grid.x(home) - grid.x(cell), -kReach, kReach);
      const int dy = std::clamp(grid.y(home) - grid.y(cell), -kReach, kReach);
      headings_.push_back((dy + kReach) * (2 * kReach + 1) + dx + kReach);
    }
  }
  for (int offset = 0; offset < costs.offset_count; ++offset) {
    const int32_t* table = costs.pairs + offset * kPairs;
    for (const int sign : {1, -1}) {
      const auto cost = [&](int own, int other) {
        return sign > 0 ? table[own * kHeadings + other] : table[other * kHeadings + own];
      };
      Pairing pairing{
          sign * costs.offsets[2 * offset], sign * costs.offsets[2 * offset + 1], {}, {}};
      for (int own = 0; own < kHeadings; ++own) {
        for (int other = 0; other < kHeadings; ++other) {
          pairing.cost.push_back(cost(own, other));
          pairing.over_blank.push_back(cost(own, other) - cost(kBlank, other));
        }
      }
      pairings_.push_back(std::move(pairing));
    }
  }
  for (int blank = 0; blank < grid.cells(); ++blank) {
    for (int move = 0; move < kMoves; ++move) slides_.push_back(make_slide(blank, move));
  }
}

int Valuer::value(const Home* board, int blank) const {
  const auto heading_in = [&](int cell) {
    return cell == kOutside ? kWall : cell == blank ? kBlank : heading(cell, board[cell]);
  };
  int sum = 0;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    for (const Pairing& pairing : pairings_) {
      const int other = grid_.shifted(cell, pairing.dx, pairing.dy);
      if (other < cell) sum += pairing.cost[heading_in(cell) * kHeadings + heading_in(other)];
    }
    if (cell == blank) continue;
    const Home home = board[cell];
    sum += away(cell, home);
    const auto conflicts_before = [&](const std::vector<uint8_t>& line_of, int step) {
      const int line = line_of[cell];
      int count = 0;
      for (int other = cell - step; other >= 0 && line_of[other] == line; other -= step) {
        count += other != blank && line_of[board[other]] == line && board[other] > home;
      }
      return line_of[home] == line ? count : 0;
    };
    sum += conflict_ * (conflicts_before(row_of_, 1) + conflicts_before(column_of_, grid_.width));
  }
  return sum;
}

int Valuer::distance(const Home* board, int blank) const {
  int sum = 0;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    if (cell != blank) sum += grid_.distance(cell, board[cell]);
  }
  return sum;
}

uint32_t Valuer::hash(const Home* board, int blank) const {
  uint32_t bits = 0;
  for (int cell = 0; cell < grid_.cells(); ++cell) {
    if (cell != blank) bits ^= key(cell, board[cell]);
  }
  return bits;
}

int Valuer::away(int cell, int home) const {
  return away_[std::abs(row_of_[cell] - row_of_[home]) * kSide +
               std::abs(column_of_[cell] - column_of_[home])];
}

// The costs of a tile and the blank that involve only themselves and the walls.
int Valuer::alone(int cell, int home, int blank) const {
  const int own = heading(cell, home) * kHeadings;
  int sum = away(cell, home);
  for (const Pairing& pairing : pairings_) {
    const int other = grid_.shifted(cell, pairing.dx, pairing.dy);
    if (other == kOutside) sum += pairing.over_blank[own + kWall];
    if (other == blank) sum += pairing.cost[own + kBlank];
  }
  return sum;
}

std::vector<Valuer::Partner> Valuer::partners(int cell, int except) const {
  std::vector<Partner> found;
  for (const Pairing& pairing : pairings_) {
    const int other = grid_.shifted(cell, pairing.dx, pairing.dy);
    if (other == kOutside || other == except) continue;
    found.push_back({other, &headings_[other * grid_.cells()], pairing.over_blank.data()});
  }
  return found;
}

Valuer::Slide Valuer::make_slide(int blank, int move) const {
  Slide slide{};
  const int from = slide.from = grid_.neighbour(blank, move);
  if (from == kOutside) return slide;
  const bool changes_row = move == kUp || move == kDown;
  slide.left = partners(from, blank);
  slide.joined = partners(blank, from);
  slide.line_of = changes_row ? row_of_.data() : column_of_.data();
  slide.line_step = changes_row ? 1 : grid_.width;
  slide.line_length = changes_row ? grid_.width : grid_.height;
  slide.place_in_line = changes_row ? grid_.x(from) : grid_.y(from);
  const int before = slide.place_in_line * slide.line_step;
  slide.line_start = {from - before, blank - before};
  for (int home = 0; home < grid_.cells(); ++home) {
    const int line = slide.line_of[home];
    slide.tiles.push_back({
        .change = alone(blank, home, from) - alone(from, home, blank),
        .hash_change = key(blank, home) ^ key(from, home),
        .row_before = uint16_t(heading(from, home) * kHeadings),
        .row_after = uint16_t(heading(blank, home) * kHeadings),
        .distance_change = int8_t(grid_.distance(blank, home) - grid_.distance(from, home)),
        .conflict_sign = int8_t((line == slide.line_of[blank]) - (line == slide.line_of[from])),
    });
  }
  return slide;
}

}  // namespace unshuffle::sliding
