// One thread's walk through both phases.
//
// It is a depth-first search that takes positions off its stacks a batch at a time: first it asks
// memory for all of their entries, and then it reads them. All its state is on those stacks, so it
// can pause after any batch.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "cube/pruning.h"

namespace unshuffle::cube {

constexpr int kViews = 6;  // three axes, on the cube and on its inverse
constexpr int kLongestPhase1 = 20, kLongestAnswer = 28;

// Phase 1 ends at its last quarter turn, so after that the opposite face may come in either order.
constexpr auto kPhase2Followers = [] {
  auto followers = kFollowers;
  for (int move = 0; move <= kMoves; ++move) {
    if (!(kPhase2Moves >> move & 1)) followers[move] = ~turns_of(face_of(move));
    followers[move] &= kPhase2Moves;
  }
  return followers;
}();

// The cube as one view has it.
struct View {
  Cubies cube, permutation;
  MoveSet moves;
};

// A solution is phase 1, then phase 2, then an ending. The ending is chosen first: it is applied
// before the scramble, which turns one cube into many that are each worth a short phase 1.
struct Phase1Node {
  Coset coset;
  uint8_t view, ending_length, length, togo, last_move;
  uint8_t moves[kLongestPhase1 + 1];  // the ending, then phase 1
};

struct Phase2Node {
  Cubies cube;
  uint8_t view, ending_length, length, last_move;
  uint8_t moves[kLongestAnswer];  // the ending, then both phases
};

// What the walkers of one search share.
struct Race {
  View views[kViews];
  std::atomic<int> longest = 0;  // answers above this are of no use
  std::mutex best_lock;
  Phase2Node best;
  std::atomic<int> best_length = kLongestAnswer + 1;

  void offer(const Phase2Node& solved) {
    const std::lock_guard lock(best_lock);
    if (solved.length >= best_length) return;
    best = solved;
    best_length = solved.length;
    longest = solved.length - 1;
  }
};

// A stack whose pushes are unchecked, after `make_room`.
template <class Node>
class Stack {
 public:
  int size() const { return size_; }
  Node& push() { return nodes_[size_++]; }

  // Valid until the next push.
  std::span<const Node> pop(int most) {
    const int count = std::min(most, size_);
    size_ -= count;
    return {nodes_.get() + size_, size_t(count)};
  }

  void make_room(int more) {
    if (size_ + more <= capacity_) return;
    capacity_ = 2 * (size_ + more);
    const std::unique_ptr<Node[]> old =
        std::exchange(nodes_, std::unique_ptr<Node[]>(new Node[capacity_]));
    std::copy_n(old.get(), size_, nodes_.get());
  }

 private:
  std::unique_ptr<Node[]> nodes_;
  int size_ = 0, capacity_ = 0;
};

class Walker {
 public:
  static constexpr int kBatch = 64;

  // Near the subgroup, it follows only paths that waste at most `slack` moves.
  Walker(const Coordinates& coordinates, const Pruning& pruning, Race& race, int slack)
      : coordinates_(coordinates), pruning_(pruning), race_(race), slack_(slack) {}

  bool is_hungry() const { return phase1_.size() < kBatch && phase2_.size() < kBatch; }
  bool is_idle() const { return phase1_.size() == 0 && phase2_.size() == 0; }

  void add(const Phase1Node& root) {
    phase1_.make_room(1);
    phase1_.push() = root;
  }

  // Visits one batch, and returns its size.
  int advance([[maybe_unused]] bool vectors) {
#ifdef UNSHUFFLE_VECTORS
    if (vectors) return advance_with_avx2();
#endif
    return advance<Portable>();
  }

 private:
#ifdef UNSHUFFLE_VECTORS
  VECTOR_TARGET __attribute__((flatten)) int advance_with_avx2() { return advance<Avx2>(); }
#endif

  template <class Ops>
  int advance() {
    const bool phase2 = phase2_.size() >= kBatch || phase1_.size() == 0;
    return phase2 ? advance_phase2<Ops>() : advance_phase1<Ops>();
  }

  template <class Ops>
  int advance_phase1() {
    phase1_.make_room(kBatch * kMoves);
    phase2_.make_room(kBatch * 2);
    const auto batch = phase1_.pop(kBatch);
    const int count = batch.size(), radius = pruning_.ball_radius;

    uint32_t keys[kBatch];
    uint8_t symmetries[kBatch];
    for (int at = 0; at < count; ++at) {
      const Phase1Node& node = batch[at];
      symmetries[at] = std::countr_zero(coordinates_.folding(node.coset));
      keys[at] = coordinates_.key(node.coset, symmetries[at]);
      if (node.togo <= radius) __builtin_prefetch(&pruning_.ball.home(keys[at]));
      if (node.togo == radius + 1) __builtin_prefetch(&pruning_.fringe.home(keys[at]));
    }

    // Children overwrite the batch, so those that live on are set aside, with no branch on it.
    Phase1Node alive[kBatch];
    MoveSet choices[kBatch];
    int living = 0;
    for (int at = 0; at < count; ++at) {
      const Phase1Node& node = batch[at];
      if (node.togo == 0) {
        if (node.coset.is_subgroup()) begin_phase2<Ops>(node);
        continue;
      }
      alive[living] = node;
      choices[living] = useful_moves<Ops>(keys[at], symmetries[at], node.togo) &
                        kFollowers[node.last_move] & race_.views[node.view].moves;
      living += choices[living] != 0;
    }

    for (int at = 0; at < living; ++at) {
      const Phase1Node& node = alive[at];
      for_each_bit(choices[at], [&](int move) {
        Phase1Node& child = phase1_.push() = node;
        child.coset = coordinates_.after(node.coset, move);
        child.moves[node.length] = child.last_move = move;
        child.length = node.length + 1;
        child.togo = node.togo - 1;
      });
    }
    return count;
  }

  // The moves after which the subgroup may be exactly togo - 1 away.
  template <class Ops>
  MoveSet useful_moves(uint32_t key, int symmetry, int togo) const {
    if (togo > pruning_.ball_radius + 1) return kAllMoves;
    if (togo > pruning_.ball_radius) return pruning_.fringe.passes(key) ? kAllMoves : 0;
    const Ball::Entry entry = pruning_.ball.find<Ops>(key);
    if (entry.distance > togo || entry.distance + slack_ < togo) return 0;
    // It takes five moves to leave the subgroup and come back, so a shorter detour is a path that
    // a shorter phase 1 has already given.
    if (entry.distance < togo && entry.distance + togo < 5) return 0;
    return coordinates_.unfold(entry.moves_within(togo), symmetry);
  }

  template <class Ops>
  void begin_phase2(const Phase1Node& node) {
    const Cubies* moves = coordinates_.permutations;
    Cubies cube = race_.views[node.view].permutation;
    for (int at = node.ending_length; at-- > 0;) cube = Ops::permute(moves[node.moves[at]], cube);
    for (int at = node.ending_length; at < node.length; ++at) {
      cube = Ops::permute(cube, moves[node.moves[at]]);
    }
    Phase2Node& start = phase2_.push();
    start.cube = cube;
    start.view = node.view;
    start.ending_length = node.ending_length;
    start.length = node.length;
    start.last_move = node.last_move;
    std::memcpy(start.moves, node.moves, sizeof node.moves);
    if (node.ending_length) {
      // An ending that starts with R' and one that starts with R share every phase 1.
      Phase2Node& twin = phase2_.push() = start;
      twin.cube = Ops::permute(moves[node.moves[0] + 1], cube);
      twin.moves[0] += 2;
    }
  }

  template <class Ops>
  int advance_phase2() {
    phase2_.make_room(kBatch * std::popcount(kPhase2Moves));
    const auto batch = phase2_.pop(kBatch);
    const int count = batch.size(), longest = race_.longest;

    uint64_t hashes[kBatch];
    for (int at = 0; at < count; ++at) {
      const int symmetry = std::countr_zero(coordinates_.folding(batch[at].cube));
      hashes[at] = Phase2Bounds::hash(coordinates_.key<Ops>(batch[at].cube, symmetry));
      __builtin_prefetch(&pruning_.phase2.home(hashes[at]));
    }

    Phase2Node alive[kBatch];
    int living = 0;
    for (int at = 0; at < count; ++at) {
      alive[living] = batch[at];
      living += batch[at].length + pruning_.phase2.bound(hashes[at]) <= longest;
    }

    for (const Phase2Node& node : std::span(alive, living)) {
      if (node.cube == Cubies::solved()) race_.offer(node);
      if (node.length >= longest) continue;
      const MoveSet moves = kPhase2Followers[node.last_move] & race_.views[node.view].moves;
      for_each_bit(moves, [&](int move) {
        Phase2Node& child = phase2_.push() = node;
        child.cube = Ops::permute(node.cube, coordinates_.permutations[move]);
        child.moves[node.length] = child.last_move = move;
        child.length = node.length + 1;
      });
    }
    return count;
  }

  const Coordinates& coordinates_;
  const Pruning& pruning_;
  Race& race_;
  const int slack_;
  Stack<Phase1Node> phase1_;
  Stack<Phase2Node> phase2_;
};

}  // namespace unshuffle::cube
