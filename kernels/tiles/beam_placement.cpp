// Direct placement: fills lines of the board a few tiles at a time, each time by A* over just
// those tiles and the blank.
#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <queue>
#include <span>
#include <unordered_set>

#include "api.h"
#include "common/job.h"
#include "tiles/beam_grid.h"

namespace unshuffle::sliding {
namespace {

constexpr int kMostTogether = 3;
constexpr int kNear = 3;  // how close a tile is carried alone, when two must go in together

// The blank, then the tiles on their way. A spot that isn't used is 0.
using Spots = std::array<int16_t, 1 + kMostTogether>;

// One search: bring the tiles of `start` to within `slack` steps of `places`.
struct Errand {
  Spots start{}, places{};
  int count = 0;
  int slack = 0;
  int haste = 1;  // the weight of a tile's step in the estimate; at 1, answers are nearly shortest
  int patience = INT_MAX;
};

class Placement : public Job {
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
    return grid.holds(request.blank) && request.tiles && request.wanted && 1 <= request.together &&
           request.together <= kMostTogether && request.patience > 0;
  }

  explicit Placement(const unshuffle_placement_request& request)
      : request_(request),
        grid_{request.width, request.height},
        blank_(request.blank),
        tiles_(request.tiles, request.tiles + grid_.cells()),
        locked_(grid_.cells()) {}

 private:
  struct Node {
    Spots spots;
    int parent, move, moves;
  };

  Work run() override {
    for (int line = 0; line < request_.line_count; ++line) {
      const int first = request_.lines[3 * line], step = request_.lines[3 * line + 1];
      std::vector<int> places(request_.lines[3 * line + 2]);
      for (size_t index = 0; index < places.size(); ++index) places[index] = first + index * step;
      for (std::span<const int> rest = places; !rest.empty();) {
        const int filled = fill_some(rest);
        if (filled == 0) co_return;
        for (const int place : rest.first(filled)) locked_[place] = true;
        rest = rest.subspan(filled);
        co_await breathe();
      }
    }
    publish(std::move(moves_));
  }

  // Fills the first few of `places`, and says how many. The last of a line can't go in alone.
  int fill_some(std::span<const int> places) {
    const int left = places.size();
    for (int count = std::min(request_.together, left); count > 1; --count) {
      if (left - count == 1) continue;
      Errand errand = errand_for(places.first(count));
      errand.haste = 2;
      errand.patience = request_.patience;
      if (carry_out(errand)) return count;
    }
    const int count = left == 2 ? 2 : 1;
    for (int index = 0; count == 2 && index < count; ++index) {
      Errand nearer = errand_for(places.subspan(index, 1));
      nearer.haste = 6;
      nearer.slack = kNear;
      carry_out(nearer);
    }
    Errand errand = errand_for(places.first(count));
    errand.haste = count == 1 ? 6 : 3;
    return carry_out(errand) ? count : 0;
  }

  // Chooses for each place the handiest of the free tiles that are wanted there.
  Errand errand_for(std::span<const int> places) const {
    Errand errand{.start = {int16_t(blank_)}};
    for (const int place : places) {
      const auto taken = std::span(errand.start).first(1 + errand.count);
      int handiest = kOutside, least = INT_MAX;
      for (int cell = 0; cell < grid_.cells(); ++cell) {
        if (tiles_[cell] != request_.wanted[place] || locked_[cell]) continue;
        if (std::find(taken.begin(), taken.end(), cell) != taken.end()) continue;
        const int effort =
            cell == place ? 0 : 4 * grid_.distance(cell, place) + grid_.distance(cell, blank_);
        if (effort < least) least = effort, handiest = cell;
      }
      if (handiest == kOutside) return {};
      errand.start[++errand.count] = handiest;
      errand.places[errand.count] = place;
    }
    return errand;
  }

  // Manhattan distance, linear conflicts, and the blank's way to the farthest tile that is astray.
  int estimate(const Errand& errand, const Spots& spots) const {
    int steps = 0, walk = 0;
    for (int tile = 1; tile <= errand.count; ++tile) {
      const int cell = spots[tile], place = errand.places[tile];
      const int astray = grid_.distance(cell, place) - errand.slack;
      if (astray > 0) {
        steps += astray;
        walk = std::max(walk, grid_.distance(spots[0], cell) - 1);
      }
      for (int other = 1; other < tile; ++other) {
        const auto in_line = [&](int spot) {
          const bool in_row = grid_.y(place) == grid_.y(errand.places[other]);
          return in_row ? grid_.y(spot) == grid_.y(place) : grid_.x(spot) == grid_.x(place);
        };
        const bool crossed = (cell < spots[other]) != (place < errand.places[other]);
        if (crossed && in_line(cell) && in_line(spots[other])) steps += 2;
      }
    }
    return errand.haste * steps + walk;
  }

  // Searches, and makes the moves if it finds them.
  bool carry_out(const Errand& errand) {
    if (errand.count == 0) return false;
    // The least total first, then the least estimate, then the oldest.
    using Key = std::array<int, 3>;
    std::priority_queue<Key, std::vector<Key>, std::greater<>> open;
    std::unordered_set<uint64_t> seen;
    std::vector<Node> found;
    const auto add = [&](const Node& node) {
      if (!seen.insert(std::bit_cast<uint64_t>(node.spots)).second) return;
      const int rest = estimate(errand, node.spots);
      open.push({node.moves + rest, rest, int(found.size())});
      found.push_back(node);
    };
    add({errand.start, -1, -1, 0});
    for (int visited = 0; !open.empty() && visited < errand.patience; ++visited) {
      const auto [total, rest, index] = open.top();
      open.pop();
      if (rest == 0) {
        nodes += visited;
        make_moves(found, index);
        return true;
      }
      const Node node = found[index];
      for (int move = 0; move < kMoves; ++move) {
        const int from = grid_.neighbour(node.spots[0], move);
        if (from == kOutside || locked_[from]) continue;
        Spots spots = node.spots;
        std::replace(&spots[1], &spots[1] + errand.count, int16_t(from), node.spots[0]);
        spots[0] = from;
        add({spots, index, move, node.moves + 1});
      }
    }
    return false;
  }

  void make_moves(const std::vector<Node>& found, int last) {
    std::vector<int> way(found[last].moves);
    for (int index = last; index > 0; index = found[index].parent) {
      way[found[index].moves - 1] = found[index].move;
    }
    for (const int move : way) {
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
}  // namespace unshuffle::sliding

unshuffle_job* unshuffle_placement(const unshuffle_placement_request* request) {
  return unshuffle::start<unshuffle::sliding::Placement>(request);
}
