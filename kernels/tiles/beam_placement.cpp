// Direct placement: fills lines of the board a few tiles at a time, each time by weighted A* over
// just those tiles and the blank.
#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <functional>
#include <queue>
#include <span>
#include <unordered_set>

#include "api.h"
#include "common/job.h"
#include "tiles/beam_grid.h"

namespace unshuffle::tiles::suboptimal {
namespace {

constexpr int kMaxTilesAtOnce = 3;
constexpr int kNear = 3;  // when two must go in together, each is first brought this near

// A search state: the cells of the blank, then of the tiles being placed. Unused entries are 0.
using State = std::array<int16_t, 1 + kMaxTilesAtOnce>;

// One A* search: bring the tiles of `start` to within `slack` steps of `places`.
struct Subgoal {
  State start{}, places{};
  int count = 0;
  int slack = 0;
  int weight = 1;  // of weighted A*; at 1, solutions are nearly shortest
  int node_budget = INT_MAX;
};

class PlacementSearch : public Job {
 public:
  static bool accepts(const unshuffle_placement_request& request) {
    const auto fits = [](int side) { return 2 <= side && side <= 100; };
    if (!fits(request.width) || !fits(request.height) || !request.lines) return false;
    const Grid grid{request.width, request.height};
    for (int line = 0; line < request.line_count; ++line) {
      const int first = request.lines[3 * line], step = request.lines[3 * line + 1];
      const int length = request.lines[3 * line + 2];
      if (!grid.holds(first) || !fits(length) || step == 0 || step < -100 || step > 100 ||
          !grid.holds(first + (length - 1) * step)) {
        return false;
      }
    }
    return grid.holds(request.blank) && request.tiles && request.wanted &&
           1 <= request.tiles_at_once && request.tiles_at_once <= kMaxTilesAtOnce &&
           request.node_budget > 0;
  }

  explicit PlacementSearch(const unshuffle_placement_request& request)
      : request_(request),
        grid_{request.width, request.height},
        blank_(request.blank),
        tiles_(request.tiles, request.tiles + grid_.cells()),
        locked_(grid_.cells()) {}

 private:
  struct Node {
    State state;
    int parent, move, moves;
  };

  Task run() override {
    for (int line = 0; line < request_.line_count; ++line) {
      const int first = request_.lines[3 * line], step = request_.lines[3 * line + 1];
      std::vector<int> places(request_.lines[3 * line + 2]);
      for (size_t index = 0; index < places.size(); ++index) places[index] = first + index * step;
      for (std::span<const int> rest = places; !rest.empty();) {
        const int filled = fill_some(rest);
        if (filled == 0) co_return;
        for (const int place : rest.first(filled)) locked_[place] = true;
        rest = rest.subspan(filled);
        co_await yield();
      }
    }
    publish(std::move(moves_));
  }

  // Fills the first few of `places`, and says how many. The last of a line can't go in alone.
  int fill_some(std::span<const int> places) {
    const int left = places.size();
    for (int count = std::min(request_.tiles_at_once, left); count > 1; --count) {
      if (left - count == 1) continue;
      Subgoal subgoal = subgoal_for(places.first(count));
      subgoal.weight = 2;
      subgoal.node_budget = request_.node_budget;
      if (solve(subgoal)) return count;
    }
    const int count = left == 2 ? 2 : 1;
    for (int index = 0; count == 2 && index < count; ++index) {
      Subgoal nearer = subgoal_for(places.subspan(index, 1));
      nearer.weight = 6;
      nearer.slack = kNear;
      solve(nearer);
    }
    Subgoal subgoal = subgoal_for(places.first(count));
    subgoal.weight = count == 1 ? 6 : 3;
    return solve(subgoal) ? count : 0;
  }

  // Chooses for each place the nearest unlocked tile of the kind that is wanted there.
  Subgoal subgoal_for(std::span<const int> places) const {
    Subgoal subgoal{.start = {int16_t(blank_)}};
    for (const int place : places) {
      const auto taken = std::span(subgoal.start).first(1 + subgoal.count);
      int nearest = kOutside, least = INT_MAX;
      for (int cell = 0; cell < grid_.cells(); ++cell) {
        if (tiles_[cell] != request_.wanted[place] || locked_[cell]) continue;
        if (std::find(taken.begin(), taken.end(), cell) != taken.end()) continue;
        const int cost =
            cell == place ? 0 : 4 * grid_.distance(cell, place) + grid_.distance(cell, blank_);
        if (cost < least) least = cost, nearest = cell;
      }
      if (nearest == kOutside) return {};
      subgoal.start[++subgoal.count] = nearest;
      subgoal.places[subgoal.count] = place;
    }
    return subgoal;
  }

  // The heuristic: Manhattan distance and linear conflicts, weighted, plus the blank's distance to
  // the farthest misplaced tile.
  int heuristic(const Subgoal& subgoal, const State& state) const {
    int steps = 0, walk = 0;
    for (int tile = 1; tile <= subgoal.count; ++tile) {
      const int cell = state[tile], place = subgoal.places[tile];
      const int excess = grid_.distance(cell, place) - subgoal.slack;
      if (excess > 0) {
        steps += excess;
        walk = std::max(walk, grid_.distance(state[0], cell) - 1);
      }
      for (int other = 1; other < tile; ++other) {
        const auto in_line = [&](int at) {
          const bool in_row = grid_.y(place) == grid_.y(subgoal.places[other]);
          return in_row ? grid_.y(at) == grid_.y(place) : grid_.x(at) == grid_.x(place);
        };
        const bool crossed = (cell < state[other]) != (place < subgoal.places[other]);
        if (crossed && in_line(cell) && in_line(state[other])) steps += 2;
      }
    }
    return subgoal.weight * steps + walk;
  }

  // Runs weighted A*, and makes the moves if it finds a solution.
  bool solve(const Subgoal& subgoal) {
    if (subgoal.count == 0) return false;
    // The open list is ordered by f, then h, then age.
    using Key = std::array<int, 3>;
    std::priority_queue<Key, std::vector<Key>, std::greater<>> open;
    std::unordered_set<uint64_t> seen;
    std::vector<Node> found;
    const auto add = [&](const Node& node) {
      if (!seen.insert(std::bit_cast<uint64_t>(node.state)).second) return;
      const int rest = heuristic(subgoal, node.state);
      open.push({node.moves + rest, rest, int(found.size())});
      found.push_back(node);
    };
    add({subgoal.start, -1, -1, 0});
    for (int visited = 0; !open.empty() && visited < subgoal.node_budget; ++visited) {
      const auto [total, rest, index] = open.top();
      open.pop();
      if (rest == 0) {
        nodes += visited;
        make_moves(found, index);
        return true;
      }
      const Node node = found[index];
      for (int move = 0; move < kMoves; ++move) {
        const int from = grid_.neighbour(node.state[0], move);
        if (from == kOutside || locked_[from]) continue;
        State state = node.state;
        std::replace(&state[1], &state[1] + subgoal.count, int16_t(from), node.state[0]);
        state[0] = from;
        add({state, index, move, node.moves + 1});
      }
    }
    return false;
  }

  void make_moves(const std::vector<Node>& found, int last) {
    std::vector<int> path(found[last].moves);
    for (int index = last; index > 0; index = found[index].parent) {
      path[found[index].moves - 1] = found[index].move;
    }
    for (const int move : path) {
      const int from = grid_.neighbour(blank_, move);
      std::swap(tiles_[blank_], tiles_[from]);
      blank_ = from;
      if (!moves_.empty() && moves_.back() == "UDLR"[opposite(move)]) {
        moves_.pop_back();
      } else {
        moves_.push_back("UDLR"[move]);
      }
    }
  }

  const unshuffle_placement_request request_;
  const Grid grid_;
  int blank_;
  std::vector<int32_t> tiles_;
  std::vector<uint8_t> locked_;
  Answer moves_;
};

}  // namespace
}  // namespace unshuffle::tiles::suboptimal

unshuffle_job* unshuffle_placement(const unshuffle_placement_request* request) {
  return unshuffle::start<unshuffle::tiles::suboptimal::PlacementSearch>(request);
}
