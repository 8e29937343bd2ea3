// One thread's part in an iteration of IDA*.
//
// One pruning table gives six lower bounds, one for each direction: three axes, on the cube and on
// its inverse. A bound is tight if it equals the moves to go. Then the last move can't be in that
// axis's subgroup or, for a bound on the inverse, the first move can't. So the search extends
// whichever end of the solution has fewer moves to try, as in dual IDA* (DIDA*).
//
// Memory latency is the bottleneck. So thousands of children are evaluated together, one bound each
// at a time, and no branch depends on a table entry.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "common/job.h"
#include "cube/distances.h"

namespace unshuffle::cube {

constexpr int kMaxIterationLength = 30;

// The cube that is left once some first and last moves are chosen. Side 0 is extended next, and
// side 1 is its inverse. Direction 3 * side + axis is a side, rotated so that the axis is U-D.
struct Node {
  CubieCube sides[2];
  MoveSet choices[2];  // the moves that may come next on each side
  uint32_t bounds;     // four bits for each direction
  uint8_t togo, length;
  uint8_t is_inverted;                 // whether side 0 is the inverse of the cube to solve
  uint8_t moves[kMaxIterationLength];  // each + 32 if it was made on the inverse

  int bound(int direction) const { return bounds >> 4 * direction & 15; }

  template <class Ops>
  void turn(int move, const Coordinates& coordinates) {
    sides[0] = Ops::compose(sides[0], coordinates.moves[move]);
    sides[1] = Ops::compose(coordinates.moves[inverse_of(move)], sides[1]);
    moves[length++] = move + 32 * is_inverted;
    --togo;
  }

  void invert() {
    std::swap(sides[0], sides[1]);
    std::swap(choices[0], choices[1]);
    bounds = bounds >> 12 | (bounds & 0xfff) << 12;
    is_inverted ^= 1;
  }

  Answer solution() const {
    Answer in_order(length);
    for (int at = 0, first = 0, last = length; at < length; ++at) {
      const int move = moves[at];
      move < 32 ? in_order[first++] = move : in_order[--last] = inverse_of(move - 32);
    }
    return in_order;
  }
};

// A pruning table, with what it takes to look up a child in each direction.
struct Lookups {
  DistanceTable table;
  // A child in one direction is before * its parent's side * after: a move and a conjugation.
  struct {
    CubieCube before, after;
  } frames[6][kMoves];
  // The bits of Child::choices that a tight bound clears: the subgroup's moves, on the other side.
  uint64_t ruled_out[6];
  // A move in an axis's subgroup doesn't change that axis's bound on side 1, so the child inherits
  // it. For each move: those axes, and their mask in Node::bounds.
  uint8_t inherited_axes[kMoves] = {};
  uint32_t inherited_bounds[kMoves] = {};
  MoveSet subgroups[8] = {};  // for each set of axes, the moves in any of their subgroups

  Lookups(const unshuffle_distance_table& given, const Coordinates& coordinates) : table(given) {
    CubieCube turn = CubieCube::solved();
    for (int axis = 0, up = 0; axis < 3; ++axis) {
      const uint64_t subgroup = table.subgroup(face_of(up));
      ruled_out[axis] = subgroup << 32;
      ruled_out[axis + 3] = subgroup;
      for (int axes = 0; axes < 8; ++axes) subgroups[axes] |= axes >> axis & 1 ? subgroup : 0;
      const CubieCube back = turn.inverse();
      for (int move = 0; move < kMoves; ++move) {
        frames[axis][move] = {back, coordinates.moves[move] * turn};
        frames[axis + 3][move] = {back * coordinates.moves[inverse_of(move)], turn};
        const bool is_inherited = subgroup >> move & 1;
        inherited_axes[move] |= is_inherited << axis;
        inherited_bounds[move] |= 15 * is_inherited << 4 * (axis + 3);
      }
      turn = turn * coordinates.urf_rotation;
      up = coordinates.urf_conjugate[up];
    }
  }
};

class OptimalWorker {
 public:
  OptimalWorker(const unshuffle_shortest_search& request, const Lookups& shallow_table,
                const Lookups& deep_table, Job& job)
      : request_(request),
        coordinates_(*static_cast<const Coordinates*>(request.coordinates)),
        shallow_(shallow_table),
        deep_(deep_table),
        job_(job) {}

  bool is_idle() const { return stack_.empty(); }
  void add(const Node& parent) { stack_.push_back(parent); }

  // Expands a batch of the deepest nodes.
  void advance() {
#ifdef UNSHUFFLE_VECTORS
    if (request_.vectors) return advance_with_simd();
#endif
    advance<Portable>();
  }

 private:
  static constexpr int kParents = 256;  // expanded together
  static constexpr int kBurst = 128;    // table entries prefetched together

  struct Child {
    uint64_t choices;  // side 0's, and 32 bits higher side 1's
    uint32_t bounds;
    uint8_t parent, move;
    // The directions still to look up, likeliest to prune first: bit i stands for direction i % 6.
    uint16_t unread;

    int direction() const { return 0x210'543'210 >> 4 * std::countr_zero(unread) & 7; }
    MoveSet choices_of(int side) const { return choices >> 32 * side; }
  };

#ifdef UNSHUFFLE_VECTORS
  VECTOR_KERNEL void advance_with_simd() { advance<Simd>(); }
#endif

  template <class Ops>
  void advance() {
    const int togo = stack_.back().togo - 1;
    const Lookups& lookups = togo >= deep_.table.radius() ? deep_ : shallow_;
    int count = generate_children(lookups, togo);
    if (togo == 0) {
      for (int at = 0; at < count; ++at) {
        const Node node = node_of<Ops>(children_[at]);
        if (node.sides[0] == CubieCube::solved()) job_.publish(node.solution());
      }
      return;
    }
    prune<Ops>(lookups, togo, count);
    if (togo == deep_.table.radius()) {
      // The deep table has no tight bound this near, and the shallow one may have.
      for (int at = 0; at < passed_count_; ++at) {
        children_[at] = passed_[at];
        children_[at].unread = 0b111'111;
      }
      prune<Ops>(shallow_, togo, passed_count_);
    }
    for (int at = 0; at < passed_count_; ++at) push(node_of<Ops>(passed_[at]));
  }

  // Leaves in passed_ those of the first `count` children that pass all their bounds.
  template <class Ops>
  void prune(const Lookups& lookups, int togo, int count) {
    passed_count_ = 0;
    int reads = 0;
    for (; count > 0; count = prune_by_next_bound<Ops>(lookups, togo, count)) reads += count;
    job_.nodes += reads;
  }

  int generate_children(const Lookups& lookups, int togo) {
    int count = 0;
    for (int at = 0; at < kParents && !is_idle() && stack_.back().togo == togo + 1; ++at) {
      const Node& parent = parents_[at] = stack_.back();
      stack_.pop_back();
      // A move seldom lowers a bound, so the parent's tight directions are looked up first, then
      // those of side 1, then the rest.
      int lookup_order = 0b111'000, tight_axes = 0;
      for (int axis = 0; axis < 3; ++axis) {
        lookup_order |= (parent.bound(axis) > togo ? 1 : 64) << axis;
        tight_axes |= (parent.bound(axis + 3) == togo) << axis;
      }
      const bool any_order = request_.any_order && parent.length + 1 == request_.prefix_length;
      for_each_bit(parent.choices[0], [&](int move) {
        const int inherited = lookups.inherited_axes[move];
        const MoveSet next = (any_order ? ~turns_of(face_of(move)) : kSuccessors[move]) &
                             request_.moves & kAllMoves &
                             ~lookups.subgroups[inherited & tight_axes];
        // The moves ruled out at the other end of the solution stay ruled out for the child.
        children_[count++] = {next | uint64_t(parent.choices[1]) << 32,
                              parent.bounds & lookups.inherited_bounds[move], uint8_t(at),
                              uint8_t(move), uint16_t(lookup_order & ~(inherited << 3))};
      });
    }
    return count;
  }

  // Looks up one more bound for each child. Prunes those that fail it, and moves those that have
  // passed all their bounds to passed_. Returns how many have bounds left to look up.
  template <class Ops>
  int prune_by_next_bound(const Lookups& lookups, int togo, int count) {
    int left = 0;
    for (int first = 0; first < count; first += kBurst) {
      const std::span burst(&children_[first], std::min(kBurst, count - first));
      uint8_t bounds[kBurst], within[kBurst];
      look_up<Ops>(lookups, burst, bounds);
      int within_count = 0;
      for (size_t at = 0; at < burst.size(); ++at) {
        within[within_count] = at;
        within_count += bounds[at] <= togo;
      }
      int passed = passed_count_;
      for (const int at : std::span(within, within_count)) {
        const Child& old = burst[at];
        const uint64_t choices =
            old.choices & ~(lookups.ruled_out[old.direction()] * (bounds[at] == togo));
        const uint32_t all_bounds = old.bounds | bounds[at] << 4 * old.direction();
        const uint16_t unread = old.unread & (old.unread - 1);
        const uint8_t parent = old.parent, move = old.move;
        const bool has_moves = (uint32_t(choices) != 0) & (choices >> 32 != 0);
        Child* places[] = {&children_[left], &passed_[passed]};
        *places[unread == 0] = {choices, all_bounds, parent, move, unread};
        left += has_moves & (unread != 0);
        passed += has_moves & (unread == 0);
      }
      passed_count_ = passed;
    }
    return left;
  }

  template <class Ops>
  void look_up(const Lookups& lookups, std::span<const Child> burst, uint8_t* bounds) const {
    const DistanceTable table = lookups.table;
    const int size = burst.size();
    DistanceTable::Position positions[kBurst];
    uint64_t entries[kBurst];
    for (int at = 0; at < size; ++at) {
      const Child& child = burst[at];
      const auto& [before, after] = lookups.frames[child.direction()][child.move];
      const CubieCube& side = parents_[child.parent].sides[child.direction() / 3];
      positions[at] = table.position_of<Ops>(Ops::compose(Ops::compose(before, side), after));
    }
    for (int at = 0; at < size; ++at) entries[at] = table.locate(positions[at], coordinates_);
    // A prefetch that misses the TLB stalls what follows it. Such misses overlap only if the
    // prefetches are back to back.
    for (int at = 0; at < size; ++at) table.prefetch(entries[at]);
    for (int at = 0; at < size; ++at) bounds[at] = table.bound(entries[at]);
  }

  template <class Ops>
  Node node_of(const Child& child) const {
    Node node = parents_[child.parent];
    node.turn<Ops>(child.move, coordinates_);
    for (const int side : {0, 1}) node.choices[side] = child.choices_of(side);
    node.bounds = child.bounds;
    return node;
  }

  // Pushes a node, inverted if its other end has fewer moves to try.
  void push(Node node) {
    if (std::popcount(node.choices[1]) < std::popcount(node.choices[0])) node.invert();
    stack_.push_back(node);
  }

  const unshuffle_shortest_search& request_;
  const Coordinates& coordinates_;
  const Lookups &shallow_, &deep_;
  Job& job_;
  std::vector<Node> stack_;
  Node parents_[kParents];
  Child children_[kParents * kMoves], passed_[kParents * kMoves];
  int passed_count_ = 0;
};

}  // namespace unshuffle::cube
