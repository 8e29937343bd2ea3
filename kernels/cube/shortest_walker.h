// One thread's part in a pass of IDA*.
//
// One table gives six bounds: three axes, on the cube and on its inverse. A bound that is exactly
// the moves to go also says that the last move leaves that axis's subgroup, and on the inverse that
// the first move does. So a solution grows at whichever end has fewer moves left to try.
//
// Memory is the limit, so thousands of children are judged together, one bound each at a time, and
// no branch waits on an entry.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "common/job.h"
#include "cube/distances.h"

namespace unshuffle::cube {

constexpr int kLongestPass = 30;

// What is left to solve once some first and last moves are chosen. Side 0 is the one that grows
// next, and side 1 its inverse. View 3 * side + axis is a side with that axis turned upright.
struct Node {
  Cubies sides[2];
  MoveSet choices[2];  // the moves that may come next on each side
  uint32_t bounds;     // four bits for each view
  uint8_t togo, length;
  uint8_t is_inverted;          // whether side 0 is the inverse of the cube to solve
  uint8_t moves[kLongestPass];  // each + 32 if it was made on the inverse

  int bound(int view) const { return bounds >> 4 * view & 15; }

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

// A table, and how each view of a child is read from it.
struct Views {
  Distances table;
  // A child's view is before * its parent's side * after.
  struct {
    Cubies before, after;
  } frames[6][kMoves];
  uint64_t ruled_out[6];  // by a tight bound: the other side's choices that stay in the subgroup
  // A move within an axis's subgroup leaves that view of side 1 as the parent has it.
  uint8_t kept_axes[kMoves] = {};
  uint32_t kept_bounds[kMoves] = {};
  MoveSet subgroups[8] = {};  // of each set of axes, together

  Views(const unshuffle_distance_table& given, const Coordinates& coordinates) : table(given) {
    Cubies turn = Cubies::solved();
    for (int axis = 0, up = 0; axis < 3; ++axis) {
      const uint64_t subgroup = table.subgroup(face_of(up));
      ruled_out[axis] = subgroup << 32;
      ruled_out[axis + 3] = subgroup;
      for (int axes = 0; axes < 8; ++axes) subgroups[axes] |= axes >> axis & 1 ? subgroup : 0;
      const Cubies back = turn.inverse();
      for (int move = 0; move < kMoves; ++move) {
        frames[axis][move] = {back, coordinates.moves[move] * turn};
        frames[axis + 3][move] = {back * coordinates.moves[inverse_of(move)], turn};
        const bool is_kept = subgroup >> move & 1;
        kept_axes[move] |= is_kept << axis;
        kept_bounds[move] |= 15 * is_kept << 4 * (axis + 3);
      }
      turn = turn * coordinates.next_axis;
      up = coordinates.move_from_next_axis[up];
    }
  }
};

class ShortestWalker {
 public:
  ShortestWalker(const unshuffle_shortest_search& request, const Views& near, const Views& far,
                 Job& job)
      : request_(request),
        coordinates_(*static_cast<const Coordinates*>(request.coordinates)),
        near_(near),
        far_(far),
        job_(job) {}

  bool is_idle() const { return stack_.empty(); }
  void add(const Node& parent) { stack_.push_back(parent); }

  // Judges the children of some of the deepest nodes.
  void advance() {
#ifdef UNSHUFFLE_VECTORS
    if (request_.vectors) return advance_with_avx2();
#endif
    advance<Portable>();
  }

 private:
  static constexpr int kParents = 256;
  static constexpr int kBurst = 128;

  struct Child {
    uint64_t choices;  // side 0's, and 32 bits higher side 1's
    uint32_t bounds;
    uint8_t parent, move;
    // The views still to read, likeliest to reject first: bit i stands for view i % 6.
    uint16_t unread;

    int view() const { return 0x210'543'210 >> 4 * __builtin_ctz(unread) & 7; }
    MoveSet choices_of(int side) const { return choices >> 32 * side; }
  };

#ifdef UNSHUFFLE_VECTORS
  VECTOR_TARGET __attribute__((flatten)) void advance_with_avx2() { advance<Avx2>(); }
#endif

  template <class Ops>
  void advance() {
    const int togo = stack_.back().togo - 1;
    const Views& views = far_.table.reaches_down_to(togo) ? far_ : near_;
    int count = take_children(views, togo);
    if (togo == 0) {
      for (int at = 0; at < count; ++at) {
        const Node node = node_of<Ops>(children_[at]);
        if (node.sides[0] == Cubies::solved()) job_.publish(node.solution());
      }
      return;
    }
    passed_count_ = 0;
    int reads = 0;
    for (; count > 0; count = read_one_bound<Ops>(views, togo, count)) reads += count;
    job_.nodes += reads;
    for (int at = 0; at < passed_count_; ++at) keep(node_of<Ops>(passed_[at]));
  }

  int take_children(const Views& views, int togo) {
    int count = 0;
    for (int at = 0; at < kParents && !is_idle() && stack_.back().togo == togo + 1; ++at) {
      const Node& parent = parents_[at] = stack_.back();
      stack_.pop_back();
      // A move seldom lowers a bound, so those that were tight are read first, and the rest last.
      int views_in_order = 0b111'000, tight_if_kept = 0;
      for (int axis = 0; axis < 3; ++axis) {
        views_in_order |= (parent.bound(axis) > togo ? 1 : 64) << axis;
        tight_if_kept |= (parent.bound(axis + 3) == togo) << axis;
      }
      const bool any_order = request_.any_order && parent.length + 1 == request_.opening_length;
      for_each_bit(parent.choices[0], [&](int move) {
        const int kept = views.kept_axes[move];
        const MoveSet next = (any_order ? ~turns_of(face_of(move)) : kFollowers[move]) &
                             request_.moves & kAllMoves & ~views.subgroups[kept & tight_if_kept];
        // What was learnt of the far end holds for the child too.
        children_[count++] = {next | uint64_t(parent.choices[1]) << 32,
                              parent.bounds & views.kept_bounds[move], uint8_t(at), uint8_t(move),
                              uint16_t(views_in_order & ~(kept << 3))};
      });
    }
    return count;
  }

  // Drops the children that fail their next bound, and sets aside those that have passed all.
  // Returns how many are left.
  template <class Ops>
  int read_one_bound(const Views& views, int togo, int count) {
    int left = 0;
    for (int first = 0; first < count; first += kBurst) {
      const std::span burst(&children_[first], std::min(kBurst, count - first));
      uint8_t bounds[kBurst], within[kBurst];
      look_up<Ops>(views, burst, bounds);
      int within_count = 0;
      for (size_t at = 0; at < burst.size(); ++at) {
        within[within_count] = at;
        within_count += bounds[at] <= togo;
      }
      int passed = passed_count_;
      for (const int at : std::span(within, within_count)) {
        const Child& old = burst[at];
        const uint64_t choices =
            old.choices & ~(views.ruled_out[old.view()] * (bounds[at] == togo));
        const uint32_t all_bounds = old.bounds | bounds[at] << 4 * old.view();
        const uint16_t unread = old.unread & (old.unread - 1);
        const uint8_t parent = old.parent, move = old.move;
        const bool lives = (uint32_t(choices) != 0) & (choices >> 32 != 0);
        Child* places[] = {&children_[left], &passed_[passed]};
        *places[unread == 0] = {choices, all_bounds, parent, move, unread};
        left += lives & (unread != 0);
        passed += lives & (unread == 0);
      }
      passed_count_ = passed;
    }
    return left;
  }

  template <class Ops>
  void look_up(const Views& views, std::span<const Child> burst, uint8_t* bounds) const {
    const Distances table = views.table;
    const int size = burst.size();
    Distances::Position positions[kBurst];
    uint64_t entries[kBurst];
    for (int at = 0; at < size; ++at) {
      const Child& child = burst[at];
      const auto& [before, after] = views.frames[child.view()][child.move];
      const Cubies& side = parents_[child.parent].sides[child.view() / 3];
      positions[at] = table.position_of<Ops>(Ops::compose(Ops::compose(before, side), after));
    }
    for (int at = 0; at < size; ++at) entries[at] = table.locate(positions[at], coordinates_);
    // A fetch that misses the TLB holds up all that follows it. Only an unbroken run overlaps them.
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

  void keep(Node node) {
    if (std::popcount(node.choices[1]) < std::popcount(node.choices[0])) node.invert();
    stack_.push_back(node);
  }

  const unshuffle_shortest_search& request_;
  const Coordinates& coordinates_;
  const Views &near_, &far_;
  Job& job_;
  std::vector<Node> stack_;
  Node parents_[kParents];
  Child children_[kParents * kMoves], passed_[kParents * kMoves];
  int passed_count_ = 0;
};

}  // namespace unshuffle::cube
