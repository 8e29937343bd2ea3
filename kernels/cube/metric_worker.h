// One thread's two-phase search in a robot's metric. It goes a batch at a time, as the half-turn
// search of two_phase_worker.h does, but over axis moves that have costs.
#pragma once

#include <atomic>
#include <mutex>

#include "common/compiler.h"
#include "cube/axis_moves.h"
#include "cube/directions.h"
#include "cube/pruning.h"
#include "cube/stack.h"

namespace unshuffle::cube::metric {

constexpr int kMaxDepth = 20;  // the most that pre-moves and phase 1 cost together
constexpr int kNoAnswer = 99;
// For a first answer, phase 2 may go this far beyond its table. After that it isn't worth the work.
constexpr int kBeyondTable = 2;

// Pre-moves are applied before the scramble, and so come last in the solution.
struct Premoves {
  uint8_t count, cost, moves[6];
};

struct Phase1Node {
  Coset coset;
  uint8_t direction, premove_count, count, togo, last_move;
  uint8_t moves[kMaxDepth + 1];  // the pre-moves, then phase 1
};

struct Phase2Node {
  CubieCube cube;
  uint8_t direction, premove_count, count, cost, max_cost, last_move;
  uint8_t moves[kMaxDepth + kMaxTableDepth + kBeyondTable];  // the pre-moves, then both phases
};

// What the workers of one search share.
struct SharedState {
  std::array<Direction, kDirections> directions;
  AxisMoveSet allowed[kDirections];
  int slack;  // how much more than the best so far an answer may cost

  // Each choice of pre-moves, in each direction, is a root of the current depth.
  int depth = 0;
  bool is_exhaustive = true;  // whether this depth skips no path, and so proves a bound
  std::vector<Premoves> premoves = {{}};
  int64_t root_count = 0;
  std::atomic<int64_t> next_root = 0;

  std::atomic<int> best_cost = kNoAnswer;
  std::mutex found_lock;
  std::vector<Phase2Node> found;

  int max_cost() const { return best_cost + slack; }

  void record_solution(const Phase2Node& solved) {
    const std::lock_guard lock(found_lock);
    if (solved.cost > max_cost()) return;
    found.push_back(solved);
    best_cost = std::min<int>(best_cost, solved.cost);
  }
};

class Worker {
 public:
  Worker(const Coordinates& coordinates, const AxisMoves& moves, const PruningTables& pruning,
         SharedState& shared)
      : coordinates_(coordinates), moves_(moves), pruning_(pruning), shared_(shared) {}

  bool is_idle() const { return !phase1_.size() && !phase2_.size() && !has_roots(); }

  // Visits one batch, and returns its size.
  int advance([[maybe_unused]] bool vectors) {
#ifdef UNSHUFFLE_VECTORS
    if (vectors) return advance_with_simd();
#endif
    return advance<Portable>();
  }

 private:
  static constexpr int kBatch = 64;

#ifdef UNSHUFFLE_VECTORS
  VECTOR_KERNEL int advance_with_simd() { return advance<Simd>(); }
#endif

  bool has_roots() const { return shared_.next_root < shared_.root_count; }

  template <class Ops>
  int advance() {
    if (phase2_.size() >= kBatch) return advance_phase2<Ops>();
    while (phase1_.size() < kBatch && has_roots()) add_next_root<Ops>();
    return phase1_.size() ? advance_phase1<Ops>() : advance_phase2<Ops>();
  }

  template <class Ops>
  void add_next_root() {
    const int64_t index = shared_.next_root++;
    if (index >= shared_.root_count) return;
    const uint8_t direction = index % kDirections;
    const Premoves& premoves = shared_.premoves[index / kDirections];
    CubieCube cube = shared_.directions[direction].cube;
    for (int at = premoves.count; at-- > 0;) {
      if (!contains(shared_.allowed[direction], premoves.moves[at])) return;
      cube = Ops::compose(moves_.cubes[premoves.moves[at]], cube);
    }
    const uint8_t togo = shared_.depth - premoves.cost;
    phase1_.reserve_more(1);
    Phase1Node& root = phase1_.push();
    root = {Coset::of(cube), direction, premoves.count, premoves.count, togo, kNoMove, {}};
    std::ranges::copy(premoves.moves, root.moves);
  }

  template <class Ops>
  int advance_phase1() {
    phase1_.reserve_more(kBatch * kAxisMoves);
    phase2_.reserve_more(kBatch * std::size(kHalfTurns) * std::size(kHalfTurns));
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
    Phase1Node survivors[kBatch];
    AxisMoveSet choices[kBatch];
    int survivor_count = 0;
    for (int at = 0; at < count; ++at) {
      const Phase1Node& node = batch[at];
      if (node.togo == 0) {
        if (node.coset.is_subgroup()) begin_phase2<Ops>(node);
        continue;
      }
      survivors[survivor_count] = node;
      choices[survivor_count] = useful_steps<Ops>(keys[at], symmetries[at], node.togo) &
                                moves_.successors[node.last_move] & shared_.allowed[node.direction];
      survivor_count += choices[survivor_count] != 0;
    }

    for (int at = 0; at < survivor_count; ++at) {
      const Phase1Node& node = survivors[at];
      for_each_bit(choices[at], [&](int step) {
        Phase1Node& child = phase1_.push() = node;
        const bool merges = axis_of(step) == axis_of(node.last_move);
        child.coset = moves_.after(node.coset, step);
        child.last_move = merges ? sum_of(node.last_move, step) : step;
        child.moves[node.count - merges] = child.last_move;
        child.count = node.count + !merges;
        child.togo = node.togo - 1;
      });
    }
    return count;
  }

  // The steps after which H may be reached in exactly togo - 1 more.
  template <class Ops>
  AxisMoveSet useful_steps(uint32_t key, int symmetry, int togo) const {
    if (togo > pruning_.phase1_depth + 1) return kEveryAxisMove;
    if (togo > pruning_.phase1_depth) return pruning_.filter.passes(key) ? kEveryAxisMove : 0;
    const Phase1Table::Entry entry = pruning_.phase1.find<Ops>(key);
    if (entry.distance > togo) return 0;
    // Paths that take a detour near H are many and much alike. Only a proof needs them.
    if (entry.distance < togo) return shared_.is_exhaustive ? kEveryAxisMove : 0;
    const AxisMoveSet closer =
        CloserSteps::unconjugated(entry.effects, moves_.unconjugate[symmetry]);
    return togo == 1 ? closer & kMovesOutOfH : closer;
  }

  // Half turns are in H. So adding them to the last move of phase 1, or to the first pre-move,
  // gives up to 16 cubes for phase 2 from one search.
  template <class Ops>
  void begin_phase2(const Phase1Node& node) {
    const bool has_phase1 = node.last_move != kNoMove;
    if (has_phase1 && !contains(kMovesOutOfH, node.last_move)) return;
    const CubieCube* moves = moves_.permutations;
    CubieCube cube = shared_.directions[node.direction].permutation;
    for (int at = node.premove_count; at-- > 0;) cube = Ops::permute(moves[node.moves[at]], cube);
    for (int at = node.premove_count; at < node.count; ++at) {
      cube = Ops::permute(cube, moves[node.moves[at]]);
    }
    // Move 0 turns nothing and costs nothing. It stands in for a move that isn't there.
    const int first = node.premove_count ? node.moves[0] : 0;
    const int last = has_phase1 ? node.last_move : 0;
    const int rest = shared_.depth - moves_.costs[first] - moves_.costs[last];
    const AxisMoveSet allowed = shared_.allowed[node.direction] | 1;
    const int reach = pruning_.phase2.depth + (shared_.best_cost == kNoAnswer ? kBeyondTable : 0);
    for (const int before : std::span(kHalfTurns, node.premove_count ? 4 : 1)) {
      const int new_first = sum_of(first, before);
      const CubieCube begun = Ops::permute(moves[no_turn_on_axis_of(first) | before], cube);
      for (const int after : std::span(kHalfTurns, has_phase1 ? 4 : 1)) {
        const int new_last = sum_of(last, after);
        const int cost = rest + moves_.costs[new_first] + moves_.costs[new_last];
        if (!contains(allowed, new_first) || !contains(allowed, new_last)) continue;
        Phase2Node& start = phase2_.push();
        start.cube = Ops::permute(begun, moves[no_turn_on_axis_of(last) | after]);
        start.direction = node.direction;
        start.premove_count = node.premove_count;
        start.count = node.count;
        start.cost = cost;
        start.max_cost = cost + reach;
        start.last_move = node.last_move;
        std::memcpy(start.moves, node.moves, sizeof node.moves);
        if (node.premove_count) start.moves[0] = new_first;
        if (has_phase1) start.moves[node.count - 1] = new_last;
      }
    }
  }

  template <class Ops>
  int advance_phase2() {
    phase2_.reserve_more(kBatch * std::popcount(kAxisMovesInH));
    const auto batch = phase2_.pop(kBatch);
    const int count = batch.size(), max_cost = shared_.max_cost();

    uint64_t hashes[kBatch];
    for (int at = 0; at < count; ++at) {
      const int symmetry = std::countr_zero(coordinates_.reducing_symmetries(batch[at].cube));
      hashes[at] = Phase2Table::hash(coordinates_.key<Ops>(batch[at].cube, symmetry));
      prefetch_line(&pruning_.phase2.home(hashes[at]));
    }

    Phase2Node survivors[kBatch];
    int survivor_count = 0;
    for (int at = 0; at < count; ++at) {
      const Phase2Node& node = batch[at];
      const int least = node.cost + pruning_.phase2.bound(hashes[at]);
      if (least <= std::min<int>(max_cost, node.max_cost)) survivors[survivor_count++] = node;
    }

    for (const Phase2Node& node : std::span(survivors, survivor_count)) {
      if (node.cube == CubieCube::solved()) shared_.record_solution(node);
      const int togo = std::min<int>(max_cost, node.max_cost) - node.cost;
      const AxisMoveSet moves =
          kAxisMovesInH & off_the_axis_of(node.last_move) & shared_.allowed[node.direction];
      for_each_bit(moves, [&](int move) {
        if (moves_.costs[move] > togo) return;
        Phase2Node& child = phase2_.push() = node;
        child.cube = Ops::permute(node.cube, moves_.permutations[move]);
        child.moves[node.count] = child.last_move = move;
        child.count = node.count + 1;
        child.cost = node.cost + moves_.costs[move];
      });
    }
    return count;
  }

  const Coordinates& coordinates_;
  const AxisMoves& moves_;
  const PruningTables& pruning_;
  SharedState& shared_;
  Stack<Phase1Node> phase1_;
  Stack<Phase2Node> phase2_;
};

}  // namespace unshuffle::cube::metric
