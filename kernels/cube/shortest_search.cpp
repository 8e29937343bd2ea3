// One pass of IDA*: every solution of one length.
//
// One table gives six bounds: three axes, on the cube and on its inverse. A bound that is exactly
// the moves to go also says that the last move leaves that axis's subgroup, and on the inverse that
// the first move does. So the search grows a solution at whichever end has fewer moves left to try.
// Memory is the limit, so many cubes are judged in turn, each asking for one entry and standing
// aside until it has come.
#include <algorithm>

#include "common/job.h"
#include "cube/distances.h"

namespace unshuffle::cube {
namespace {

constexpr int kLongest = 30, kProbes = 64;
constexpr int kFetchDelay = 8;  // in probes, from working out a position to fetching its entry

// What is left to solve once some first and last moves are chosen. Side 0 is the one that grew
// last, and side 1 its inverse.
struct Node {
  Cubies sides[2];
  MoveSet choices[2];  // the moves that may come next on each side
  uint8_t togo, length;
  uint8_t is_inverted;      // whether side 0 is the inverse of the cube to solve
  uint8_t hardest_axis;     // of side 0: the likeliest to reject a child
  uint8_t moves[kLongest];  // each + 32 if it was made on the inverse
};

// A node that waits for one of its six bounds.
struct Probe {
  Node node;
  const Distances* table = nullptr;  // none while the probe is free
  Distances::Position position;
  uint64_t entry;
  uint8_t asked, axis, first_axis;
  uint8_t highest[2], hardest_axis[2];
};

struct Walker {
  std::vector<Node> parents;
  Probe probes[kProbes];
  bool is_done = false;
};

class ShortestSearch : public Job {
 public:
  static bool accepts(const unshuffle_shortest_search& request) {
    const auto is_move = [](int32_t move) { return move >= 0 && move < kMoves; };
    return request.coordinates && Distances::accepts(request.near) &&
           Distances::accepts(request.far) && is_well_formed(request.cube) &&
           request.length <= kLongest && request.openings && request.opening_count > 0 &&
           request.opening_length > 0 && request.opening_length <= request.length &&
           request.threads > 0 && (!request.vectors || has_vectors()) &&
           std::all_of(request.openings,
                       request.openings + request.opening_count * request.opening_length, is_move);
  }

  explicit ShortestSearch(const unshuffle_shortest_search& request)
      : request_(request),
        openings_(request.openings,
                  request.openings + request.opening_count * request.opening_length),
        coordinates_(*static_cast<const Coordinates*>(request.coordinates)),
        near_(request.near),
        far_(request.far),
        walkers_(request.threads) {
    Cubies turn = Cubies::solved();
    for (int axis = 0, up = 0; axis < 3; ++axis) {
      axes_[axis] = {turn, turn.inverse(), face_of(up)};
      turn = turn * coordinates_.next_axis;
      up = coordinates_.move_from_next_axis[up];
    }
  }

 private:
  Work run() override {
    while (true) {
      on_threads(request_.threads, [&](int thread) {
        Walker& walker = walkers_[thread];
        do {
          const int asked = advance(walker);
          nodes += asked;
          walker.is_done = !asked;
        } while (!walker.is_done && !has_news() && !step_is_over());
      });
      if (std::ranges::all_of(walkers_, &Walker::is_done)) co_return;
      fraction = std::min(1.0, double(next_opening_) / request_.opening_count);
      co_await std::suspend_always();
    }
  }

  int advance(Walker& walker) {
#ifdef UNSHUFFLE_VECTORS
    if (request_.vectors) return advance_with_avx2(walker);
#endif
    return advance<Portable>(walker);
  }

#ifdef UNSHUFFLE_VECTORS
  VECTOR_TARGET __attribute__((flatten)) int advance_with_avx2(Walker& walker) {
    return advance<Avx2>(walker);
  }
#endif

  // Goes round the probes a number of times, and returns how many entries they asked for.
  template <class Ops>
  int advance(Walker& walker) {
    int asked = 0;
    for (int lap = 0; lap < 64; ++lap) {
      for (int at = 0; at < kProbes; ++at) {
        fetch(walker.probes[(at + kProbes - kFetchDelay) % kProbes]);
        Probe& probe = walker.probes[at];
        if (probe.table) judge(probe, walker);
        if (!probe.table && !take_child<Ops>(probe, walker)) continue;
        ask<Ops>(probe);
        ++asked;
      }
    }
    return asked;
  }

  template <class Ops>
  void ask(Probe& probe) const {
    probe.axis = (probe.first_axis + probe.asked) % 3;
    const Axis& axis = axes_[probe.axis];
    const Cubies& cube = probe.node.sides[probe.asked / 3];
    const Cubies turned = Ops::compose(Ops::compose(axis.back, cube), axis.turn);
    probe.position = probe.table->position_of<Ops>(turned);
  }

  void fetch(Probe& probe) const {
    if (!probe.table) return;
    probe.entry = probe.table->locate(probe.position, coordinates_);
    probe.table->prefetch(probe.entry);
  }

  // Reads the entry that a probe asked for. Frees the probe if its node fails, or has passed all.
  void judge(Probe& probe, Walker& walker) const {
    Node& node = probe.node;
    const int bound = probe.table->bound(probe.entry), side = probe.asked / 3;
    MoveSet& far_end = node.choices[1 - side];
    far_end &= bound < node.togo ? kAllMoves : ~probe.table->subgroup(axes_[probe.axis].up_face);
    if (bound > node.togo || !far_end) {
      probe.table = nullptr;
      return;
    }
    probe.hardest_axis[side] = bound > probe.highest[side] ? probe.axis : probe.hardest_axis[side];
    probe.highest[side] = std::max<int>(bound, probe.highest[side]);
    if (++probe.asked < 6) return;

    const int grown = std::popcount(node.choices[1]) < std::popcount(node.choices[0]);
    Node& parent = walker.parents.emplace_back(node);
    for (const int each : {0, 1}) {
      parent.sides[each] = node.sides[each ^ grown];
      parent.choices[each] = node.choices[each ^ grown];
    }
    parent.is_inverted ^= grown;
    parent.hardest_axis = probe.hardest_axis[grown];
    probe.table = nullptr;
  }

  // Gives a free probe the next child of the deepest parent, if there is one.
  template <class Ops>
  bool take_child(Probe& probe, Walker& walker) {
    while (!walker.parents.empty() || open(walker)) {
      Node& parent = walker.parents.back();
      const int move = std::countr_zero(parent.choices[0]);
      make_child<Ops>(parent, move, probe.node);
      if (!(parent.choices[0] &= parent.choices[0] - 1)) walker.parents.pop_back();
      if (probe.node.togo > 0) {
        probe.table = far_.reaches_down_to(probe.node.togo) ? &far_ : &near_;
        probe.first_axis = probe.node.hardest_axis;
        probe.asked = probe.highest[0] = probe.highest[1] = 0;
        probe.hardest_axis[0] = probe.hardest_axis[1] = 0;
        return true;
      }
      if (probe.node.sides[0] == Cubies::solved()) publish(solution(probe.node));
    }
    return false;
  }

  template <class Ops>
  void make_child(const Node& parent, int move, Node& child) const {
    child = parent;
    child.sides[0] = Ops::compose(parent.sides[0], coordinates_.moves[move]);
    child.sides[1] = Ops::compose(coordinates_.moves[inverse_of(move)], parent.sides[1]);
    child.moves[parent.length] = move + 32 * parent.is_inverted;
    child.length = parent.length + 1;
    child.togo = parent.togo - 1;
    // What was learnt of the far end holds for the child too, so choices[1] stays.
    const bool any_order = request_.any_order && child.length == request_.opening_length;
    child.choices[0] =
        request_.moves & (any_order ? kAllMoves & ~turns_of(face_of(move)) : kFollowers[move]);
  }

  // Pushes a parent whose only child is the next opening.
  bool open(Walker& walker) {
    if (next_opening_ >= request_.opening_count) return false;
    const int number = next_opening_++, length = request_.opening_length;
    if (number >= request_.opening_count) return false;
    const Cubies cube = Cubies::from(request_.cube);
    Node node = {{cube, cube.inverse()},
                 {0, MoveSet(request_.moves) & kAllMoves},
                 uint8_t(request_.length),
                 0,
                 0,
                 0,
                 {}};
    const int32_t* moves = &openings_[number * length];
    for (int at = 0; at + 1 < length; ++at) make_child<Portable>(Node(node), moves[at], node);
    node.choices[0] = 1 << moves[length - 1];
    walker.parents.push_back(node);
    return true;
  }

  static Answer solution(const Node& node) {
    Answer moves(node.length);
    for (int at = 0, first = 0, last = node.length; at < node.length; ++at) {
      const int move = node.moves[at];
      move < 32 ? moves[first++] = move : moves[--last] = inverse_of(move - 32);
    }
    return moves;
  }

  struct Axis {
    Cubies turn, back;
    int up_face;
  };

  const unshuffle_shortest_search request_;
  const std::vector<int32_t> openings_;
  const Coordinates& coordinates_;
  const Distances near_, far_;
  Axis axes_[3];
  std::vector<Walker> walkers_;
  std::atomic<int> next_opening_ = 0;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_search_shortest(const unshuffle_shortest_search* request) {
  return unshuffle::start<unshuffle::cube::ShortestSearch>(request);
}
