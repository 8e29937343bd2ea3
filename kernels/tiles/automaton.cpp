// Builds the finite-state machine that prunes duplicate move sequences, after Taylor and Korf.
//
// Paths are listed from every cell, shortest first and then in lexicographic order. One that has
// the same effect as an earlier one is a duplicate, and so is any path that contains it. The
// lexicographically first optimal solution contains none, so the search still finds it.
//
// As in Aho-Corasick matching, a state is the longest suffix of the moves so far that is a prefix
// of a duplicate. State 0 means prune, and a search starts in state 1 + the blank's cell.
#include <algorithm>
#include <array>
#include <bitset>
#include <unordered_set>

#include "common/job.h"
#include "tiles/grid.h"

namespace unshuffle::tiles::optimal {
namespace {

// For each cell, five bits that say where its tile started.
using Effect = std::bitset<128>;

int origin(const Effect& effect, int cell) { return (effect >> 5 * cell & Effect(31)).to_ulong(); }

struct Path {
  Effect effect;
  int32_t parent = 0, suffix = 0;          // without its last move, and without its first
  std::array<int32_t, kMoves> children{};  // 0 where the move is impossible or makes a duplicate
  uint16_t state = 0;
  uint8_t blank = 0;
};

class AutomatonBuild : public Job {
 public:
  static bool accepts(const unshuffle_tiles_automaton_request& request) {
    return Grid::accepts(request.width, request.height) && request.automaton && request.paths > 0;
  }

  explicit AutomatonBuild(const unshuffle_tiles_automaton_request& request)
      : request_(request), grid_(request.width, request.height) {}

 private:
  Task run() override {
    list_empty_paths();
    // Every path of one length is extended, or none is.
    size_t extended = 1;
    while (extended < paths_.size() && paths_.size() < size_t(request_.paths)) {
      for (const size_t end = paths_.size(); extended < end; ++extended) {
        extend(extended);
        if (extended % 1024 == 0) co_await yield();
      }
    }
    for (size_t path = 1; path < extended; ++path) {
      if (paths_[path].state) write_transitions(paths_[path]);
    }
  }

  void list_empty_paths() {
    Effect unmoved;
    for (int cell = 0; cell < grid_.size; ++cell) unmoved |= Effect(cell) << 5 * cell;
    paths_.resize(1);
    effects_.resize(grid_.size);
    for (int cell = 0; cell < grid_.size; ++cell) {
      paths_.push_back({.effect = unmoved, .state = uint16_t(++states_), .blank = uint8_t(cell)});
      effects_[cell].insert(unmoved);
    }
  }

  void extend(int32_t number) {
    const Path path = paths_[number];
    const int start = origin(path.effect, path.blank);
    for (int move = 0; move < kMoves; ++move) {
      const int cell = grid_.neighbours[path.blank][move];
      if (cell == kNowhere) continue;
      const int32_t suffix = path.suffix ? paths_[path.suffix].children[move] : 1 + cell;
      if (!suffix) continue;
      const Effect change = origin(path.effect, cell) ^ start;
      const Effect effect = path.effect ^ change << 5 * cell ^ change << 5 * path.blank;
      if (effects_[start].insert(effect).second) {
        paths_[number].children[move] = paths_.size();
        paths_.push_back(
            {.effect = effect, .parent = number, .suffix = suffix, .blank = uint8_t(cell)});
      } else {
        give_states(number);
      }
    }
  }

  // Gives a state to a path and to each of its prefixes, while states last. If they run out, the
  // machine only prunes less.
  void give_states(int32_t number) {
    Path& path = paths_[number];
    if (path.state) return;
    give_states(path.parent);
    if (states_ + 1 < UNSHUFFLE_TILES_STATES) path.state = ++states_;
  }

  void write_transitions(const Path& path) {
    for (int move = 0; move < kMoves; ++move) {
      int32_t next = path.children[move];
      while (next && !paths_[next].state) next = paths_[next].suffix;
      request_.automaton[path.state * kMoves + move] = paths_[next].state;
    }
  }

  const unshuffle_tiles_automaton_request request_;
  const Grid grid_;
  std::vector<Path> paths_;                          // path 0 stands for none
  std::vector<std::unordered_set<Effect>> effects_;  // by the blank's first cell
  int states_ = 0;
};

}  // namespace
}  // namespace unshuffle::tiles::optimal

unshuffle_job* unshuffle_tiles_build_automaton(const unshuffle_tiles_automaton_request* request) {
  return unshuffle::start<unshuffle::tiles::optimal::AutomatonBuild>(request);
}
