// Kociemba's two-phase algorithm in a robot's metric, where a half turn may cost two, and opposite
// faces may turn at once.
//
// It deepens iteratively: depth n tries every split of a cost of n between pre-moves and phase 1,
// in all six directions. The depths that its tables reach are searched in full, which proves the
// lower bound.
#include <cstdlib>

#include "common/job.h"
#include "cube/metric_worker.h"

namespace unshuffle::cube::metric {
namespace {

// Until there is a solution, a step of the job may overrun its time by this many nodes.
constexpr uint64_t kNodesForFirstAnswer = 500'000;
// Once this many sequences of pre-moves are listed, no costlier ones are added.
constexpr size_t kEnoughPremoves = 20'000;

class MetricSearch : public Job {
 public:
  static bool accepts(const unshuffle_metric_search& request) {
    return PruningTables::accepts(request.table) && AxisMoves::accepts(request.metric) &&
           is_well_formed(request.cube) && request.threads > 0 && std::abs(request.slack) <= 4 &&
           (!request.vectors || has_vectors());
  }

  explicit MetricSearch(const unshuffle_metric_search& request)
      : request_(request),
        coordinates_(*static_cast<const Coordinates*>(request.table.memory)),
        moves_(coordinates_, request.metric),
        pruning_(request.table) {
    shared_.directions = directions_of(coordinates_, CubieCube::from(request.cube), request.moves);
    for (int each = 0; each < kDirections; ++each) {
      shared_.allowed[each] = axis_moves_of(shared_.directions[each].moves);
    }
    shared_.slack = request.slack;
    if (request.to_beat > 0) shared_.best_cost = std::min(request.to_beat, kNoAnswer);
    for (int thread = 0; thread < request.threads; ++thread) {
      workers_.emplace_back(coordinates_, moves_, pruning_, shared_);
    }
  }

 private:
  Task run() override {
    // Few cubes are nearer than this to H, so pre-moves always leave phase 1 at least this much.
    const int least_phase1 = pruning_.phase1_depth + 1;
    for (int depth = 0; depth <= kMaxDepth && !is_over(); ++depth) {
      if (depth > least_phase1) add_premoves(depth - least_phase1);
      shared_.depth = depth;
      shared_.is_exhaustive = depth <= std::min(least_phase1, pruning_.phase2.depth);
      shared_.root_count = kDirections * shared_.premoves.size();
      shared_.next_root = 0;
      co_await search_depth(depth > least_phase1 ? request_.threads : 1);
      if (shared_.is_exhaustive && is_depth_done()) ruled_out_ = depth;
      // The best is proved once every cheaper cost is ruled out. With a slack of -2, parity rules
      // out the cost just below it.
      const int best = shared_.best_cost;
      lower_bound = ruled_out_ >= best + std::min(-1, shared_.slack) ? best : ruled_out_ + 1;
    }
  }

  Task search_depth(int threads) {
    while (true) {
      on_threads(threads, [&](int thread) { run_worker(workers_[thread]); });
      for (const Phase2Node& solved : std::exchange(shared_.found, {})) publish(answer_of(solved));
      if (is_over() || is_depth_done()) co_return;
      co_await std::suspend_always();
    }
  }

  void run_worker(Worker& worker) {
    while (!worker.is_idle() && !is_over()) {
      int visited = 0;
      for (int batch = 0; batch < 8; ++batch) visited += worker.advance(request_.vectors);
      nodes += visited;
      if ((has_answer() || nodes > kNodesForFirstAnswer) && step_is_over()) return;
    }
  }

  bool has_answer() const { return shared_.best_cost < kNoAnswer; }
  bool is_depth_done() const { return std::ranges::all_of(workers_, &Worker::is_idle); }

  bool is_over() const {
    if (ruled_out_ >= shared_.max_cost()) return true;
    if (!has_answer()) return false;
    return shared_.best_cost <= request_.target_cost || int64_t(nodes) >= request_.node_budget ||
           (request_.target_cost > 0 && ruled_out_ >= request_.target_cost);
  }

  // Lists the sequences of this cost, after the cheaper ones.
  void add_premoves(int cost) {
    std::vector<Premoves>& listed = shared_.premoves;
    const size_t count = listed.size();
    if (count >= kEnoughPremoves) return;
    for (size_t at = 0; at < count; ++at) {
      const Premoves start = listed[at];
      if (start.count == std::size(start.moves)) continue;
      const AxisMoveSet next =
          start.count ? off_the_axis_of(start.moves[start.count - 1]) : kMovesOutOfH;
      for_each_bit(next, [&](int move) {
        if (start.cost + moves_.costs[move] != cost) return;
        Premoves& longer = listed.emplace_back(start);
        longer.moves[longer.count++] = move;
        longer.cost = cost;
      });
    }
  }

  Answer answer_of(const Phase2Node& solved) const {
    Answer moves;
    for (int at = 0; at < solved.count; ++at) {
      const int move = solved.moves[(at + solved.premove_count) % solved.count];
      for_each_face_move(move, [&](int each) { moves.push_back(each); });
    }
    return as_given(coordinates_, std::move(moves), solved.direction);
  }

  const unshuffle_metric_search request_;
  const Coordinates& coordinates_;
  const AxisMoves moves_;
  const PruningTables pruning_;
  SharedState shared_;
  std::vector<Worker> workers_;
  int ruled_out_ = -1;  // every solution that costs this much or less has been found
};

}  // namespace
}  // namespace unshuffle::cube::metric

unshuffle_job* unshuffle_search_metric(const unshuffle_metric_search* request) {
  return unshuffle::start<unshuffle::cube::metric::MetricSearch>(request);
}
