#include "tiles/index.h"

#include <algorithm>
#include <numeric>

#include "common/job.h"

namespace unshuffle::patterns {
namespace {

constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr int words_for(int tiles) { return (factorial(tiles) + 63) / 64; }

// Calls visit(occupied, regions) for every way to choose `tiles` cells, in rising order.
template <class Visit>
void for_each_layout(const Grid& grid, int tiles, Visit visit) {
  std::vector<Cells> regions;
  for (Cells occupied = only(tiles) - 1; occupied <= grid.all;) {
    regions.clear();
    for (Cells free = grid.all & ~occupied; free; free &= ~regions.back()) {
      regions.push_back(grid.region(occupied, first_of(free)));
    }
    visit(occupied, regions);
    const Cells carried = occupied + only(first_of(occupied));  // Gosper's next set of this size
    occupied = carried | (occupied ^ carried) >> (first_of(occupied) + 2);
  }
}

// What each order becomes when the tiles read at `place` and just after it are exchanged.
// A digit of an order counts the lesser tiles that follow, so only those two digits change.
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

// The limits keep the regions to 8: 16 cells hold no more, and 7 tiles can cut off no more.
bool Index::accepts(int width, int height, int tiles) {
  return Grid::accepts(width, height) && tiles >= 1 && tiles < width * height &&
         tiles <= (width * height <= 16 ? kMaxTiles : kMaxTiles - 1);
}

Index::Index(int width, int height, int tiles)
    : grid(width, height),
      tiles(tiles),
      orders(factorial(tiles)),
      words(words_for(tiles)),
      split_(grid.size / 2),
      low_(only(split_) - 1),
      low_rank_(low_ + 1),
      high_rank_((grid.all >> split_) + 1) {
  list_slots();
  list_reorderings();
}

void Index::list_slots() {
  for_each_layout(grid, tiles, [&](Cells occupied, const std::vector<Cells>& regions) {
    const Cells high = occupied >> split_;
    if (slots.empty() || high != slots.back().occupied >> split_)
      high_rank_[high] = layouts_.size();
    low_rank_[occupied & low_] = layouts_.size() - high_rank_[high];
    Layout layout{uint32_t(slots.size()), {}};
    for (size_t number = 0; number < regions.size(); ++number) {
      slots.push_back({occupied, regions[number]});
      for (int bit = 0; bit < 3; ++bit) {
        if (number >> bit & 1) layout.region_bits[bit] |= regions[number];
      }
    }
    layouts_.push_back(layout);
  });
}

// A tile that moves up or down passes fewer than `width` others, one exchange at a time.
void Index::list_reorderings() {
  std::vector<std::vector<uint16_t>> exchanged;
  for (int place = 0; place + 1 < tiles; ++place) exchanged.push_back(exchanges(tiles, place));
  reorderings_.resize(orders);
  std::iota(reorderings_.begin(), reorderings_.end(), 0);
  for (int passed = 1; passed < grid.width; ++passed) {
    for (int from = 0; from < tiles; ++from) {
      for (const int way : {-1, 1}) {
        const int to = from + way * passed;
        if (to < 0 || to >= tiles) continue;
        const size_t before = reordering_at_[from][to - way], at = reorderings_.size();
        const std::vector<uint16_t>& last = exchanged[std::min(to, to - way)];
        reorderings_.resize(at + orders);
        for (int order = 0; order < orders; ++order) {
          reorderings_[at + order] = last[reorderings_[before + order]];
        }
        reordering_at_[from][to] = at;
      }
    }
  }
}

int Index::order_of(std::span<const int> homes) {
  int order = 0;
  for (auto home = homes.begin(); home != homes.end(); ++home) {
    const auto lesser = std::count_if(home, homes.end(), [&](int later) { return later < *home; });
    order = order * (homes.end() - home) + lesser;
  }
  return order;
}

bool Pattern::accepts(const unshuffle_tiles_pattern& pattern) {
  if (!pattern.index || !pattern.table) return false;
  const Index& index = Pattern{pattern}.indexed();
  return pattern.homes <= index.grid.all && std::popcount(pattern.homes) == index.tiles &&
         pattern.blank >= 0 && pattern.blank < index.grid.size &&
         !(pattern.homes & only(pattern.blank));
}

int Pattern::distance(Cells occupied, int blank, int order) const {
  constexpr int kFarthest = 255;  // reached only in a damaged table
  const Index& index = indexed();
  const auto bit = [&](Cells occupied, int blank, int order) {
    return int(*word(index.layout(occupied).slot(blank), order) >> order % 64 & 1);
  };
  int steps = 0;
  for (; steps < kFarthest; ++steps) {
    const Slot slot = {occupied, index.grid.region(occupied, blank)};
    if (occupied == homes && order == 0 && slot.region & only(this->blank)) break;
    // Going down from an odd distance keeps the twos bit, and from an even one flips it.
    const int downhill = bit(occupied, blank, order) ^ !index.grid.parity(occupied ^ homes);
    bool moved = false;
    index.for_each_move(slot, [&](Cells after, int vacated, int from, int to) {
      if (moved) return;
      const int reordered = index.reordering(from, to)[order];
      moved = bit(after, vacated, reordered) == downhill;
      if (moved) occupied = after, blank = vacated, order = reordered;
    });
  }
  return steps;
}

}  // namespace unshuffle::patterns

using namespace unshuffle::patterns;

unshuffle_tiles_index* unshuffle_tiles_index_new(int32_t width, int32_t height, int32_t tiles) {
  return unshuffle::unless_out_of_memory<Index*>(nullptr, [&] {
    return Index::accepts(width, height, tiles) ? new Index(width, height, tiles) : nullptr;
  });
}

int64_t unshuffle_tiles_pattern_size(int32_t width, int32_t height, int32_t tiles) {
  if (!Index::accepts(width, height, tiles)) return 0;
  return unshuffle::unless_out_of_memory<int64_t>(0, [&] {
    int64_t slots = 0;
    for_each_layout(Grid(width, height), tiles, [&](Cells, auto& each) { slots += each.size(); });
    return slots * words_for(tiles) * int64_t{sizeof(uint64_t)};
  });
}
