// One iteration of IDA*, as in Korf's optimal solver: every solution of one length. Threads share
// out the prefixes.
#include "cube/optimal_worker.h"

namespace unshuffle::cube {
namespace {

// Enough to fill a worker's first batches, and few enough to keep threads evenly busy.
constexpr int kPrefixesAtOnce = 4;

class OptimalSearch : public Job {
 public:
  static bool accepts(const unshuffle_shortest_search& request) {
    const auto is_move = [](int32_t move) { return move >= 0 && move < kMoves; };
    return request.coordinates && DistanceTable::accepts(request.shallow_table) &&
           DistanceTable::accepts(request.deep_table) && is_well_formed(request.cube) &&
           request.length <= kMaxIterationLength && request.prefixes && request.prefix_count > 0 &&
           request.prefix_length > 0 && request.prefix_length <= request.length &&
           request.threads > 0 && (!request.vectors || has_vectors()) &&
           std::all_of(request.prefixes,
                       request.prefixes + request.prefix_count * request.prefix_length, is_move);
  }

  explicit OptimalSearch(const unshuffle_shortest_search& request)
      : request_(request),
        prefixes_(request.prefixes,
                  request.prefixes + request.prefix_count * request.prefix_length),
        coordinates_(*static_cast<const Coordinates*>(request.coordinates)),
        shallow_(request.shallow_table, coordinates_),
        deep_(request.deep_table, coordinates_) {
    const CubieCube cube = CubieCube::from(request.cube);
    root_.sides[0] = cube;
    root_.sides[1] = cube.inverse();
    root_.choices[1] = request.moves & kAllMoves;
    root_.togo = request.length;
    for (int thread = 0; thread < request.threads; ++thread) {
      workers_.emplace_back(request_, shallow_, deep_, *this);
    }
  }

 private:
  Task run() override {
    while (true) {
      on_threads(request_.threads, [&](int thread) {
        OptimalWorker& worker = workers_[thread];
        do {
          if (worker.is_idle()) take_prefixes(worker);
          if (worker.is_idle()) return;
          worker.advance();
        } while (!has_unread_answers() && !step_is_over());
      });
      fraction = std::min(1.0, double(next_prefix_) / request_.prefix_count);
      if (fraction == 1 && std::ranges::all_of(workers_, &OptimalWorker::is_idle)) co_return;
      co_await std::suspend_always();
    }
  }

  // Gives a worker the next few prefixes, each as a parent with one choice: its last move.
  void take_prefixes(OptimalWorker& worker) {
    const int length = request_.prefix_length, first = next_prefix_.fetch_add(kPrefixesAtOnce);
    const int last = std::min(first + kPrefixesAtOnce, request_.prefix_count);
    for (int number = first; number < last; ++number) {
      const int32_t* moves = &prefixes_[number * length];
      Node node = root_;
      for (int at = 0; at + 1 < length; ++at) node.turn<Portable>(moves[at], coordinates_);
      node.choices[0] = 1 << moves[length - 1];
      worker.add(node);
    }
  }

  const unshuffle_shortest_search request_;
  const std::vector<int32_t> prefixes_;
  const Coordinates& coordinates_;
  const Lookups shallow_, deep_;
  Node root_ = {};
  std::deque<OptimalWorker> workers_;
  std::atomic<int> next_prefix_ = 0;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_search_shortest(const unshuffle_shortest_search* request) {
  return unshuffle::start<unshuffle::cube::OptimalSearch>(request);
}
