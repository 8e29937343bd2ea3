// Fills a pattern database by breadth-first search from the goal, a row of permutations at a time.
#include <algorithm>
#include <memory>

#include "common/job.h"
#include "tiles/index.h"

namespace unshuffle::tiles::optimal {
namespace {

class PatternDatabaseBuild : public Job {
 public:
  static bool accepts(const unshuffle_tiles_pattern_request& request) {
    return PatternDatabase::accepts(request.pattern) && request.threads >= 1;
  }

  explicit PatternDatabaseBuild(const unshuffle_tiles_pattern_request& request)
      : pattern_{request.pattern}, index_(pattern_.indexed()), threads_(request.threads) {}

 private:
  Task run() override {
    const size_t rows = index_.rows.size();
    const int64_t words_each = 1 << 13, rows_each = words_each / index_.words;
    const int64_t chunks = (rows + rows_each - 1) / rows_each;
    unseen_.reset(new uint64_t[rows * index_.words]);
    frontier_.reset(new uint64_t[rows * index_.words]);
    frontier_sizes_.resize(rows);
    unseen_counts_.resize(rows, index_.permutations);

    Answer counts;
    for (int distance = 0;; ++distance) {
      const uint64_t before = nodes;
      auto advance = [&](int64_t chunk) {
        uint64_t found = 0;
        for (size_t row = chunk * rows_each; row < std::min<size_t>(rows, (chunk + 1) * rows_each);
             ++row) {
          found += distance ? expand_row(row, distance) : initialise_row(row);
        }
        fraction = double(nodes += found) / rows / index_.permutations;
      };
      co_await parallel_for(threads_, chunks, advance);
      if (nodes == before) break;
      counts.push_back(nodes - before);
    }
    publish(counts);
  }

  uint64_t* bits_of(uint64_t* rows, size_t row) const { return rows + row * index_.words; }

  int initialise_row(size_t row) {
    uint64_t* unseen = bits_of(unseen_.get(), row);
    std::fill_n(unseen, index_.words, ~uint64_t{0});
    if (index_.permutations % 64) unseen[index_.words - 1] >>= 64 - index_.permutations % 64;
    const auto [occupied, region] = index_.rows[row];
    if (occupied != pattern_.homes || !(region & cell_bit(pattern_.blank))) return 0;
    uint64_t* frontier = bits_of(frontier_.get(), row);
    std::fill_n(frontier, index_.words, 0);
    frontier[0] = 1;
    return commit_row(row, 0);
  }

  // Finds a row's permutations at this distance. Rows of the two parities take turns, so one array
  // holds both the old frontier and the new, and no two threads write one row.
  int expand_row(size_t row, int distance) {
    if (index_.grid.parity(index_.rows[row].occupied ^ pattern_.homes) != distance % 2) return 0;
    frontier_sizes_[row] = 0;
    if (!unseen_counts_[row]) return 0;
    uint64_t* reached = bits_of(frontier_.get(), row);
    const uint64_t* unseen = bits_of(unseen_.get(), row);
    bool any = false;
    index_.for_each_move(index_.rows[row], [&](Cells after, int blank, int from, int to) {
      const size_t neighbour = index_.combination(after).row(blank);
      if (!frontier_sizes_[neighbour]) return;
      if (!std::exchange(any, true)) std::fill_n(reached, index_.words, 0);
      const uint64_t* theirs = bits_of(frontier_.get(), neighbour);
      if (from == to) {
        for (int word = 0; word < index_.words; ++word) reached[word] |= theirs[word];
      } else if (frontier_sizes_[neighbour] < unseen_counts_[row]) {
        step_top_down(theirs, index_.move_table(to, from), reached);
      } else {
        step_bottom_up(theirs, index_.move_table(from, to), unseen, reached);
      }
    });
    return any ? commit_row(row, distance) : 0;
  }

  // Top-down step: marks the successor of each state in a neighbouring row's frontier.
  void step_top_down(const uint64_t* theirs, const uint16_t* to_ours, uint64_t* reached) const {
    for (int word = 0, words = index_.words; word < words; ++word) {
      for (uint64_t bits = theirs[word]; bits; bits &= bits - 1) {
        const unsigned permutation = to_ours[word * 64 + std::countr_zero(bits)];
        reached[permutation / 64] |= uint64_t{1} << permutation % 64;
      }
    }
  }

  // Bottom-up step: checks each unseen state against that frontier. Cheaper once few are unseen.
  void step_bottom_up(const uint64_t* theirs, const uint16_t* to_theirs, const uint64_t* unseen,
                      uint64_t* reached) const {
    for (int word = 0, words = index_.words; word < words; ++word) {
      uint64_t found = reached[word];
      for (uint64_t bits = unseen[word] & ~found; bits; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        const unsigned permutation = to_theirs[word * 64 + bit];
        found |= (theirs[permutation / 64] >> permutation % 64 & 1) << bit;
      }
      reached[word] = found;
    }
  }

  // Keeps the permutations reached for the first time, and writes them in the table.
  int commit_row(size_t row, int distance) {
    uint64_t *frontier = bits_of(frontier_.get(), row), *unseen = bits_of(unseen_.get(), row);
    uint64_t* table = bits_of(pattern_.table, row);
    int found = 0;
    for (int word = 0, words = index_.words; word < words; ++word) {
      const uint64_t fresh = frontier[word] &= unseen[word];
      unseen[word] ^= fresh;
      if (twos_bit(distance)) table[word] |= fresh;
      found += std::popcount(fresh);
    }
    unseen_counts_[row] -= found;
    return frontier_sizes_[row] = found;
  }

  const PatternDatabase pattern_;
  const Index& index_;
  const int threads_;
  std::unique_ptr<uint64_t[]> unseen_, frontier_;  // laid out like the table
  std::vector<uint16_t> unseen_counts_, frontier_sizes_;
};

}  // namespace
}  // namespace unshuffle::tiles::optimal

unshuffle_job* unshuffle_tiles_build_pattern(const unshuffle_tiles_pattern_request* request) {
  return unshuffle::start<unshuffle::tiles::optimal::PatternDatabaseBuild>(request);
}
