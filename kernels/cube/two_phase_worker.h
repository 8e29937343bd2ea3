// One thread's depth-first search through both phases.
//
// It pops nodes from its stacks a batch at a time, and prefetches all their pruning entries before
// it reads any. All its state is on those stacks, so it can pause after any batch.
#pragma once

#include <atomic>
#include <mutex>

#include "common/compiler.h"
#include "cube/directions.h"
#include "cube/pruning.h"
#include "cube/stack.h"

namespace unshuffle::cube {

constexpr int kMaxPhase1Length = 20, kMaxSolutionLength = 28;

// kSuccessors for phase 2. Phase 1 ends with a quarter turn, and the opposite face may follow that
// one whatever the canonical order.
constexpr auto kPhase2Successors = [] {
  auto successors = kSuccessors;
  for (int move = 0; move <= kMoves; ++move) {
    if (!(kPhase2Moves >> move & 1)) successors[move] = ~turns_of(face_of(move));
    successors[move] &= kPhase2Moves;
  }
  return successors;
}();

// Pre-moves are applied before the scramble, and so come last in the solution: phase 1, phase 2,
// pre-moves. Each choice of them gives another cube, which may have a short phase 1.
struct Phase1Node {
  Coset coset;
  uint8_t direction, premove_count, length, togo, last_move;
  uint8_t moves[kMaxPhase1Length + 1];  // the pre-moves, then phase 1
};

struct Phase2Node {
  CubieCube cube;
  uint8_t direction, premove_count, length, last_move;
  uint8_t moves[kMaxSolutionLength];  // the pre-moves, then both phases
};

// What the workers of one search share.
struct SharedState {
  std::array<Direction, kDirections> directions;
  std::atomic<int> max_length = 0;  // only solutions up to this length are wanted
  std::mutex best_lock;
  Phase2Node best;
  std::atomic<int> best_length = kMaxSolutionLength + 1;

  void record_solution(const Phase2Node& solved) {
    const std::lock_guard lock(best_lock);
    if (solved.length >= best_length) return;
    best = solved;
    best_length = solved.length;
    max_length = solved.length - 1;
  }
};

class TwoPhaseWorker {
 public:
  static constexpr int kBatch = 64;

  // Within the phase 1 table, it prunes a node whose moves to go exceed its distance by more than
  // `max_detour`.
  TwoPhaseWorker(const Coordinates& coordinates, const PruningTables& pruning, SharedState& shared,
                 int max_detour)
      : coordinates_(coordinates), pruning_(pruning), shared_(shared), max_detour_(max_detour) {}

  bool needs_roots() const { return phase1_.size() < kBatch && phase2_.size() < kBatch; }
  bool is_idle() const { return phase1_.size() == 0 && phase2_.size() == 0; }

  void add(const Phase1Node& root) {
    phase1_.reserve_more(1);
    phase1_.push() = root;
  }

  // Visits one batch, and returns its size.
  int advance([[maybe_unused]] bool vectors) {
#ifdef UNSHUFFLE_VECTORS
    if (vectors) return advance_with_simd();
#endif
    return advance<Portable>();
  }

 private:
#ifdef UNSHUFFLE_VECTORS
  VECTOR_KERNEL int advance_with_simd() { return advance<Simd>(); }
#endif

  template <class Ops>
  int advance() {
    const bool phase2 = phase2_.size() >= kBatch || phase1_.size() == 0;
    return phase2 ? advance_phase2<Ops>() : advance_phase1<Ops>();
  }

  template <class Ops>
  int advance_phase1() {
    phase1_.reserve_more(kBatch * kMoves);
    phase2_.reserve_more(kBatch * 2);
    const auto batch = phase1_.pop(kBatch);
    const int count = batch.size(), depth = pruning_.phase1_depth;

    uint32_t keys[kBatch];
    uint8_t symmetries[kBatch];
    for (int at = 0; at < count; ++at) {
      const Phase1Node& node = batch[at];
      symmetries[at] = std::countr_zero(coordinates_.reducing_symmetries(node.coset));
      keys[at] = coordinates_.key(node.coset, symmetries[at]);
      if (node.togo <= depth) prefetch_line(&pruning_.phase1.home(keys[at]));
      if (node.togo == depth + 1) prefetch_line(&pruning_.filter.home(keys[at]));
    }

    // Pushing children overwrites the batch, so first copy out the nodes that survive pruning.
    // Counting them without a branch avoids mispredictions.
    Phase1Node survivors[kBatch];
    MoveSet choices[kBatch];
    int survivor_count = 0;
    for (int at = 0; at < count; ++at) {
      const Phase1Node& node = batch[at];
      if (node.togo == 0) {
        if (node.coset.is_subgroup()) begin_phase2<Ops>(node);
        continue;
      }
      survivors[survivor_count] = node;
      choices[survivor_count] = useful_moves<Ops>(keys[at], symmetries[at], node.togo) &
                                kSuccessors[node.last_move] &
                                shared_.directions[node.direction].moves;
      survivor_count += choices[survivor_count] != 0;
    }

    for (int at = 0; at < survivor_count; ++at) {
      const Phase1Node& node = survivors[at];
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

  // The moves after which H may be reached in exactly togo - 1 more.
  template <class Ops>
  MoveSet useful_moves(uint32_t key, int symmetry, int togo) const {
    if (togo > pruning_.phase1_depth + 1) return kAllMoves;
    if (togo > pruning_.phase1_depth) return pruning_.filter.passes(key) ? kAllMoves : 0;
    const Phase1Table::Entry entry = pruning_.phase1.find<Ops>(key);
    if (entry.distance > togo || entry.distance + max_detour_ < togo) return 0;
    // It takes five moves to leave the subgroup and come back, so a shorter detour is a path that
    // a shorter phase 1 has already given.
    if (entry.distance < togo && entry.distance + togo < 5) return 0;
    return coordinates_.unconjugate(entry.moves_within(togo), symmetry);
  }

  template <class Ops>
  void begin_phase2(const Phase1Node& node) {
    const CubieCube* moves = coordinates_.permutations;
    CubieCube cube = shared_.directions[node.direction].permutation;
    for (int at = node.premove_count; at-- > 0;) cube = Ops::permute(moves[node.moves[at]], cube);
    for (int at = node.premove_count; at < node.length; ++at) {
      cube = Ops::permute(cube, moves[node.moves[at]]);
    }
    Phase2Node& start = phase2_.push();
    start.cube = cube;
    start.direction = node.direction;
    start.premove_count = node.premove_count;
    start.length = node.length;
    start.last_move = node.last_move;
    std::memcpy(start.moves, node.moves, sizeof node.moves);
    if (node.premove_count) {
      // Pre-moves that start with R and with R' differ by R2, which is in H. So they have the same
      // phase 1 solutions, and one search serves both.
      Phase2Node& anticlockwise = phase2_.push() = start;
      anticlockwise.cube = Ops::permute(moves[node.moves[0] + 1], cube);
      anticlockwise.moves[0] += 2;
    }
  }

  template <class Ops>
  int advance_phase2() {
    phase2_.reserve_more(kBatch * std::popcount(kPhase2Moves));
    const auto batch = phase2_.pop(kBatch);
    const int count = batch.size(), max_length = shared_.max_length;

    uint64_t hashes[kBatch];
    for (int at = 0; at < count; ++at) {
      const int symmetry = std::countr_zero(coordinates_.reducing_symmetries(batch[at].cube));
      hashes[at] = Phase2Table::hash(coordinates_.key<Ops>(batch[at].cube, symmetry));
      prefetch_line(&pruning_.phase2.home(hashes[at]));
    }

    Phase2Node survivors[kBatch];
    int survivor_count = 0;
    for (int at = 0; at < count; ++at) {
      survivors[survivor_count] = batch[at];
      survivor_count += batch[at].length + pruning_.phase2.bound(hashes[at]) <= max_length;
    }

    for (const Phase2Node& node : std::span(survivors, survivor_count)) {
      if (node.cube == CubieCube::solved()) shared_.record_solution(node);
      if (node.length >= max_length) continue;
      const MoveSet moves =
          kPhase2Successors[node.last_move] & shared_.directions[node.direction].moves;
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
  const PruningTables& pruning_;
  SharedState& shared_;
  const int max_detour_;
  Stack<Phase1Node> phase1_;
  Stack<Phase2Node> phase2_;
};

}  // namespace unshuffle::cube
