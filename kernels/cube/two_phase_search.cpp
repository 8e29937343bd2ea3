// Kociemba's two-phase algorithm, with pre-moves, on three axes of the cube and of its inverse.
// Phase 1 ends in the subgroup H = <U, D, R2, F2, L2, B2>.
//
// It deepens iteratively: depth n tries every split of n moves between pre-moves and phase 1, in
// all six directions. One direction is also searched exhaustively, with no pre-moves and on the
// checksummed table. That search alone proves the lower bound.
#include "common/job.h"
#include "cube/two_phase_worker.h"

namespace unshuffle::cube {
namespace {

// Few cubes are nearer than this to H, so pre-moves always leave phase 1 at least this many moves.
constexpr int kMinPhase1Length = 8;
// A longer phase 2 costs more than searching the next depth does.
constexpr int kMaxPhase2Length = 12;
// Solutions up to this length are tried however long their phase 2, so that each finished depth
// proves a lower bound.
constexpr int kMaxProvedLength = 15;
// Until there is a solution, a step may overrun its time by this many nodes. The first usually
// takes microseconds.
constexpr uint64_t kNodesForFirstAnswer = 200'000;
// Phase 1 paths with a longer detour near H are many and much alike. Only the proof needs them.
constexpr int kMaxDetour = 2;
// On a random cube, min_nodes takes the search past this depth. A cube near H has more nodes at
// each depth, so up to this one min_nodes is multiplied, or a short solution would be missed.
constexpr int kUsualDepth = 10, kMinNodesFactor = 16;
// The first pre-move is R, F, L or B: a move in H would change nothing for phase 1, and
// begin_phase2 tries the anticlockwise turn too.
constexpr MoveSet kFirstPremoves = 0b001'001'000'001'001'000;

class TwoPhaseSearch : public Job {
 public:
  static bool accepts(const unshuffle_two_phase_search& request) {
    return PruningTables::accepts(request.proof_table) &&
           PruningTables::accepts(request.search_table) && is_well_formed(request.cube) &&
           request.threads > 0 && request.optimal_within >= 0 &&
           request.optimal_within <= kMaxProvedLength && (!request.vectors || has_vectors());
  }

  explicit TwoPhaseSearch(const unshuffle_two_phase_search& request)
      : request_(request),
        coordinates_(*static_cast<const Coordinates*>(request.proof_table.memory)),
        proof_table_(request.proof_table),
        search_table_(request.search_table),
        proof_worker_(coordinates_, proof_table_, shared_, kMaxPhase1Length) {
    for (int thread = 0; thread < request.threads; ++thread) {
      workers_.emplace_back(coordinates_, search_table_, shared_, kMaxDetour);
    }
    if (request.to_beat > 0) {
      shared_.best_length = published_length_ = std::min(request.to_beat, kMaxSolutionLength);
    }
    shared_.directions = directions_of(coordinates_, CubieCube::from(request.cube), request.moves);
    for (int axis = 1; axis < 3; ++axis) {
      if (phase1_distance(axis) > phase1_distance(proof_direction_)) proof_direction_ = axis;
    }
  }

 private:
  Task run() override {
    // First an exhaustive search for solutions of up to optimal_within moves.
    proof_only_ = true;
    for (depth_ = 0; depth_ <= request_.optimal_within && !is_over(); ++depth_) {
      co_await search_depth(request_.optimal_within);
    }
    proof_only_ = false;
    for (depth_ = 0; depth_ <= kMaxPhase1Length && !is_over(); ++depth_) {
      co_await search_depth(
          std::clamp(depth_ + kMaxPhase2Length, kMaxProvedLength, kMaxSolutionLength));
    }
    publish_best();
  }

  Task search_depth(int max_length) {
    shared_.max_length = std::min(max_length, shared_.best_length - 1);
    proof_worker_.add(root(proof_direction_, {}));
    next_root_ = proof_only_ ? kNoMoreRoots : 1;
    bool is_proved = false;
    const int threads = depth_ > kMinPhase1Length && !proof_only_ ? request_.threads : 1;
    while (true) {
      on_threads(threads, [&](int thread) {
        if (thread == 0) {
          if (!run_worker(proof_worker_, false)) return;
          is_proved = true;
          const int proved = std::min({depth_, max_length, kMaxProvedLength}) + 1;
          lower_bound = std::max(+lower_bound, std::min(proved, +shared_.best_length));
        }
        if (!proof_only_) run_worker(workers_[thread], true);
      });
      if (is_over() || (is_proved && is_depth_done())) co_return;
      publish_best();
      co_await std::suspend_always();
    }
  }

  // Runs a worker. Returns true if it ran out of nodes, and false if the step or the search ended.
  bool run_worker(TwoPhaseWorker& worker, bool takes_roots) {
    const auto is_done = [&] { return worker.is_idle() && !(takes_roots && has_roots()); };
    while (!is_done()) {
      if (is_over()) return false;
      int visited = 0;
      for (int batch = 0; batch < 8; ++batch) {
        // Most indices encode no canonical pre-move sequence, so skip them. The limit on tries
        // keeps a long run of them from delaying the end of the step.
        for (int tries = 0; takes_roots && tries < 1024 && worker.needs_roots() && has_roots();
             ++tries) {
          add_next_root(worker);
        }
        visited += worker.advance(request_.vectors);
      }
      nodes += visited;
      if ((has_answer() || nodes > kNodesForFirstAnswer) && step_is_over()) return false;
    }
    return true;
  }

  bool has_roots() const { return next_root_ < kNoMoreRoots; }
  bool has_answer() const { return shared_.best_length <= kMaxSolutionLength; }

  bool is_depth_done() const {
    return !has_roots() && std::ranges::all_of(workers_, &TwoPhaseWorker::is_idle);
  }

  bool is_over() const {
    const int best = shared_.best_length;
    if (best <= lower_bound) return true;
    if (proof_only_ || !has_answer()) return false;
    const int64_t min_nodes = request_.min_nodes * (depth_ > kUsualDepth ? 1 : kMinNodesFactor);
    return (best <= request_.target_length && int64_t(nodes) >= min_nodes) ||
           (request_.target_length > 0 && lower_bound > request_.target_length) ||
           int64_t(nodes) >= request_.node_budget;
  }

  // A root's index is direction + 6 * n, where n spells the pre-moves in bijective base 18. Short
  // sequences come first. They have the largest subtrees, which balances the threads' load.
  void add_next_root(TwoPhaseWorker& worker) {
    const int64_t index = next_root_++;
    if (index >= kNoMoreRoots) return;
    const int direction = (index + proof_direction_) % kDirections;
    uint8_t premoves[kMaxPhase1Length];
    int length = 0;
    MoveSet allowed = kFirstPremoves;
    bool is_allowed = true;
    for (int64_t rest = index / kDirections; rest > 0; rest = (rest - 1) / kMoves) {
      const int move = premoves[length++] = (rest - 1) % kMoves;
      is_allowed &= (allowed & shared_.directions[direction].moves) >> move & 1;
      allowed = kSuccessors[move];
    }
    if (length > std::max(0, depth_ - kMinPhase1Length)) {
      next_root_ = kNoMoreRoots;
      return;
    }
    if (is_allowed) worker.add(root(direction, {premoves, size_t(length)}));
  }

  Phase1Node root(int direction, std::span<const uint8_t> premoves) const {
    CubieCube cube = shared_.directions[direction].cube;
    for (size_t at = premoves.size(); at-- > 0;) cube = coordinates_.moves[premoves[at]] * cube;
    const uint8_t length = premoves.size();
    Phase1Node node = {
        Coset::of(cube), uint8_t(direction), length, length, uint8_t(depth_ - length), kMoves, {}};
    std::ranges::copy(premoves, node.moves);
    return node;
  }

  int phase1_distance(int direction) const {
    const Coset coset = Coset::of(shared_.directions[direction].cube);
    return proof_table_.phase1
        .find<Portable>(
            coordinates_.key(coset, std::countr_zero(coordinates_.reducing_symmetries(coset))))
        .distance;
  }

  void publish_best() {
    if (std::exchange(published_length_, shared_.best_length) == shared_.best_length) return;
    const Phase2Node& best = shared_.best;
    Answer moves(best.moves, best.moves + best.length);
    std::ranges::rotate(moves, moves.begin() + best.premove_count);
    publish(as_given(coordinates_, std::move(moves), best.direction));
  }

  static constexpr int64_t kNoMoreRoots = int64_t(1) << 62;

  const unshuffle_two_phase_search request_;
  const Coordinates& coordinates_;
  const PruningTables proof_table_, search_table_;
  SharedState shared_;
  TwoPhaseWorker proof_worker_;
  std::vector<TwoPhaseWorker> workers_;
  // Any one direction covers every solution. The one farthest from H has the fewest nodes.
  int proof_direction_ = 0;
  bool proof_only_ = false;
  int depth_ = 0;
  std::atomic<int64_t> next_root_ = 0;
  int published_length_ = kMaxSolutionLength + 1;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_search_two_phase(const unshuffle_two_phase_search* request) {
  return unshuffle::start<unshuffle::cube::TwoPhaseSearch>(request);
}
