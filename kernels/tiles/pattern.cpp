// Fills a pattern table by breadth-first search, a whole row of orders at a time.
#include <algorithm>
#include <memory>

#include "common/job.h"
#include "tiles/index.h"

namespace unshuffle::patterns {
namespace {

class PatternBuild : public Job {
 public:
  static bool accepts(const unshuffle_tiles_pattern_request& request) {
    return Pattern::accepts(request.pattern) && request.threads >= 1;
  }

  explicit PatternBuild(const unshuffle_tiles_pattern_request& request)
      : pattern_{request.pattern}, index_(pattern_.indexed()), threads_(request.threads) {}

 private:
  Work run() override {
    const size_t slots = index_.slots.size();
    const int64_t words_each = 1 << 13, each = words_each / index_.words;
    const int64_t shares = (slots + each - 1) / each;
    unseen_.reset(new uint64_t[slots * index_.words]);
    frontier_.reset(new uint64_t[slots * index_.words]);
    frontier_sizes_.resize(slots);
    unseen_counts_.resize(slots, index_.orders);

    Answer counts;
    for (int distance = 0;; ++distance) {
      const uint64_t before = nodes;
      auto advance = [&](int64_t share) {
        uint64_t found = 0;
        for (size_t slot = share * each; slot < std::min<size_t>(slots, (share + 1) * each);
             ++slot) {
          found += distance ? reach(slot, distance) : begin(slot);
        }
        fraction = double(nodes += found) / slots / index_.orders;
      };
      co_await for_each(threads_, shares, advance);
      if (nodes == before) break;
      counts.push_back(nodes - before);
    }
    publish(counts);
  }

  uint64_t* row(uint64_t* rows, size_t slot) const { return rows + slot * index_.words; }

  int begin(size_t slot) {
    uint64_t* unseen = row(unseen_.get(), slot);
    std::fill_n(unseen, index_.words, ~uint64_t{0});
    if (index_.orders % 64) unseen[index_.words - 1] >>= 64 - index_.orders % 64;
    const auto [occupied, region] = index_.slots[slot];
    if (occupied != pattern_.homes || !(region & only(pattern_.blank))) return 0;
    uint64_t* frontier = row(frontier_.get(), slot);
    std::fill_n(frontier, index_.words, 0);
    frontier[0] = 1;
    return settle(slot, 0);
  }

  // Finds a slot's orders at this distance. Slots of the two parities take turns, so one array
  // holds both the old frontier and the new, and no two threads write one row.
  int reach(size_t slot, int distance) {
    if (index_.grid.parity(index_.slots[slot].occupied ^ pattern_.homes) != distance % 2) return 0;
    frontier_sizes_[slot] = 0;
    if (!unseen_counts_[slot]) return 0;
    uint64_t* reached = row(frontier_.get(), slot);
    const uint64_t* unseen = row(unseen_.get(), slot);
    bool any = false;
    index_.for_each_move(index_.slots[slot], [&](Cells after, int blank, int from, int to) {
      const size_t neighbour = index_.layout(after).slot(blank);
      if (!frontier_sizes_[neighbour]) return;
      if (!std::exchange(any, true)) std::fill_n(reached, index_.words, 0);
      const uint64_t* theirs = row(frontier_.get(), neighbour);
      if (from == to) {
        for (int word = 0; word < index_.words; ++word) reached[word] |= theirs[word];
      } else if (frontier_sizes_[neighbour] < unseen_counts_[slot]) {
        push(theirs, index_.reordering(to, from), reached);
      } else {
        pull(theirs, index_.reordering(from, to), unseen, reached);
      }
    });
    return any ? settle(slot, distance) : 0;
  }

  void push(const uint64_t* theirs, const uint16_t* to_ours, uint64_t* reached) const {
    for (int word = 0, words = index_.words; word < words; ++word) {
      for (uint64_t bits = theirs[word]; bits; bits &= bits - 1) {
        const unsigned order = to_ours[word * 64 + std::countr_zero(bits)];
        reached[order / 64] |= uint64_t{1} << order % 64;
      }
    }
  }

  // The same from the other side, which is less work once few orders are left.
  void pull(const uint64_t* theirs, const uint16_t* to_theirs, const uint64_t* unseen,
            uint64_t* reached) const {
    for (int word = 0, words = index_.words; word < words; ++word) {
      uint64_t found = reached[word];
      for (uint64_t bits = unseen[word] & ~found; bits; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        const unsigned order = to_theirs[word * 64 + bit];
        found |= (theirs[order / 64] >> order % 64 & 1) << bit;
      }
      reached[word] = found;
    }
  }

  // Keeps the orders reached for the first time, and writes them in the table.
  int settle(size_t slot, int distance) {
    uint64_t *frontier = row(frontier_.get(), slot), *unseen = row(unseen_.get(), slot);
    uint64_t* table = row(pattern_.table, slot);
    int found = 0;
    for (int word = 0, words = index_.words; word < words; ++word) {
      const uint64_t fresh = frontier[word] &= unseen[word];
      unseen[word] ^= fresh;
      if (twos_bit(distance)) table[word] |= fresh;
      found += std::popcount(fresh);
    }
    unseen_counts_[slot] -= found;
    return frontier_sizes_[slot] = found;
  }

  const Pattern pattern_;
  const Index& index_;
  const int threads_;
  std::unique_ptr<uint64_t[]> unseen_, frontier_;  // laid out like the table
  std::vector<uint16_t> unseen_counts_, frontier_sizes_;
};

}  // namespace
}  // namespace unshuffle::patterns

unshuffle_job* unshuffle_tiles_build_pattern(const unshuffle_tiles_pattern_request* request) {
  return unshuffle::start<unshuffle::patterns::PatternBuild>(request);
}
