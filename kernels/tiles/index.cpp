#include "tiles/index.h"

#include <algorithm>
#include <numeric>

#include "common/job.h"

namespace unshuffle::tiles::optimal {
namespace {

constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr int words_for(int tiles) { return (factorial(tiles) + 63) / 64; }

// Calls visit(occupied, regions) for every way to choose `tiles` cells, in rising order.
template <class Visit>
void for_each_combination(const Grid& grid, int tiles, Visit visit) {
  std::vector<Cells> regions;
  for (Cells occupied = cell_bit(tiles) - 1; occupied <= grid.all;) {
    regions.clear();
    for (Cells free = grid.all & ~occupied; free; free &= ~regions.back()) {
      regions.push_back(grid.region(occupied, first_of(free)));
    }
    visit(occupied, regions);
    const Cells carried = occupied + cell_bit(first_of(occupied));  // Gosper's hack
    occupied = carried | (occupied ^ carried) >> (first_of(occupied) + 2);
  }
}

// The new rank of each permutation when the tiles at `place` and `place + 1` are exchanged. A digit
// of the Lehmer code counts the lesser tiles that follow, so only those two digits change.
std::vector<uint16_t> exchanges(int tiles, int place) {
  std::vector<uint16_t> exchanged;
  const int base = tiles - place, unit = factorial(base - 2);
  for (int head = 0; head < factorial(tiles); head += factorial(base)) {
    for (int first = 0; first < base; ++first) {
      for (int second = 0; second < base - 1; ++second) {
        const int digits =
            first <= second ? (second + 1) * (base - 1) + first : second * (base - 1) + first - 1;
        for (int tail = 0; tail < unit; ++tail) exchanged.push_back(head + digits * unit + tail);
      }
    }
  }
  return exchanged;
}

}  // namespace

// These limits allow at most 8 regions: 16 cells hold no more, and 7 tiles can cut off no more.
bool Index::accepts(int width, int height, int tiles) {
  return Grid::accepts(width, height) && tiles >= 1 && tiles < width * height &&
         tiles <= (width * height <= 16 ? kMaxTiles : kMaxTiles - 1);
}

Index::Index(int width, int height, int tiles)
    : grid(width, height),
      tiles(tiles),
      permutations(factorial(tiles)),
      words(words_for(tiles)),
      split_(grid.size / 2),
      low_(cell_bit(split_) - 1),
      low_rank_(low_ + 1),
      high_rank_((grid.all >> split_) + 1) {
  list_rows();
  fill_move_tables();
}

void Index::list_rows() {
  for_each_combination(grid, tiles, [&](Cells occupied, const std::vector<Cells>& regions) {
    const Cells high = occupied >> split_;
    if (rows.empty() || high != rows.back().occupied >> split_)
      high_rank_[high] = combinations_.size();
    low_rank_[occupied & low_] = combinations_.size() - high_rank_[high];
    Combination combination{uint32_t(rows.size()), {}};
    for (size_t number = 0; number < regions.size(); ++number) {
      rows.push_back({occupied, regions[number]});
      for (int bit = 0; bit < 3; ++bit) {
        if (number >> bit & 1) combination.region_bits[bit] |= regions[number];
      }
    }
    combinations_.push_back(combination);
  });
}

// A tile that moves up or down passes fewer than `width` others, one exchange at a time.
void Index::fill_move_tables() {
  std::vector<std::vector<uint16_t>> exchanged;
  for (int place = 0; place + 1 < tiles; ++place) exchanged.push_back(exchanges(tiles, place));
  move_tables_.resize(permutations);
  std::iota(move_tables_.begin(), move_tables_.end(), 0);
  for (int passed = 1; passed < grid.width; ++passed) {
    for (int from = 0; from < tiles; ++from) {
      for (const int way : {-1, 1}) {
        const int to = from + way * passed;
        if (to < 0 || to >= tiles) continue;
        const size_t before = move_table_at_[from][to - way], at = move_tables_.size();
        const std::vector<uint16_t>& last = exchanged[std::min(to, to - way)];
        move_tables_.resize(at + permutations);
        for (int permutation = 0; permutation < permutations; ++permutation) {
          move_tables_[at + permutation] = last[move_tables_[before + permutation]];
        }
        move_table_at_[from][to] = at;
      }
    }
  }
}

int Index::rank_of(std::span<const int> homes) {
  int permutation = 0;
  for (auto home = homes.begin(); home != homes.end(); ++home) {
    const auto lesser = std::count_if(home, homes.end(), [&](int later) { return later < *home; });
    permutation = permutation * (homes.end() - home) + lesser;
  }
  return permutation;
}

bool PatternDatabase::accepts(const unshuffle_tiles_pattern& pattern) {
  if (!pattern.index || !pattern.table) return false;
  const Index& index = index_of(pattern);
  return pattern.homes <= index.grid.all && std::popcount(pattern.homes) == index.tiles &&
         pattern.blank >= 0 && pattern.blank < index.grid.size &&
         !(pattern.homes & cell_bit(pattern.blank));
}

int PatternDatabase::distance(Cells occupied, int blank, int permutation) const {
  constexpr int kMaxDistance = 255;  // reached only in a damaged table
  const Index& index = indexed();
  const auto bit = [&](Cells occupied, int blank, int permutation) {
    return int(*word(index.combination(occupied).row(blank), permutation) >> permutation % 64 & 1);
  };
  int steps = 0;
  for (; steps < kMaxDistance; ++steps) {
    const Row row = {occupied, index.grid.region(occupied, blank)};
    if (occupied == homes && permutation == 0 && row.region & cell_bit(this->blank)) break;
    // Going down from an odd distance keeps the twos bit, and from an even one flips it.
    const int downhill = bit(occupied, blank, permutation) ^ !index.grid.parity(occupied ^ homes);
    bool moved = false;
    index.for_each_move(row, [&](Cells after, int vacated, int from, int to) {
      if (moved) return;
      const int moved_permutation = index.move_table(from, to)[permutation];
      moved = bit(after, vacated, moved_permutation) == downhill;
      if (moved) occupied = after, blank = vacated, permutation = moved_permutation;
    });
  }
  return steps;
}

}  // namespace unshuffle::tiles::optimal

using namespace unshuffle::tiles::optimal;

unshuffle_tiles_index* unshuffle_tiles_index_new(int32_t width, int32_t height, int32_t tiles) {
  return unshuffle::unless_out_of_memory<Index*>(nullptr, [&] {
    return Index::accepts(width, height, tiles) ? new Index(width, height, tiles) : nullptr;
  });
}

int64_t unshuffle_tiles_pattern_size(int32_t width, int32_t height, int32_t tiles) {
  if (!Index::accepts(width, height, tiles)) return 0;
  return unshuffle::unless_out_of_memory<int64_t>(0, [&] {
    int64_t rows = 0;
    for_each_combination(Grid(width, height), tiles,
                         [&](Cells, auto& each) { rows += each.size(); });
    return rows * words_for(tiles) * int64_t{sizeof(uint64_t)};
  });
}
