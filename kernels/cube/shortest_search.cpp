// One pass of IDA*: every solution of one length. Threads share out the openings.
#include "cube/shortest_walker.h"

namespace unshuffle::cube {
namespace {

// Enough to fill a walker's first batches, and few enough to keep threads evenly busy.
constexpr int kOpeningsAtOnce = 4;

class ShortestSearch : public Job {
 public:
  static bool accepts(const unshuffle_shortest_search& request) {
    const auto is_move = [](int32_t move) { return move >= 0 && move < kMoves; };
    return request.coordinates && Distances::accepts(request.near) &&
           Distances::accepts(request.far) && is_well_formed(request.cube) &&
           request.length <= kLongestPass && request.openings && request.opening_count > 0 &&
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
        near_(request.near, coordinates_),
        far_(request.far, coordinates_) {
    const Cubies cube = Cubies::from(request.cube);
    root_.sides[0] = cube;
    root_.sides[1] = cube.inverse();
    root_.choices[1] = request.moves & kAllMoves;
    root_.togo = request.length;
    for (int thread = 0; thread < request.threads; ++thread) {
      walkers_.emplace_back(request_, near_, far_, *this);
    }
  }

 private:
  Work run() override {
    while (true) {
      on_threads(request_.threads, [&](int thread) {
        ShortestWalker& walker = walkers_[thread];
        do {
          if (walker.is_idle()) open(walker);
          if (walker.is_idle()) return;
          walker.advance();
        } while (!has_news() && !step_is_over());
      });
      fraction = std::min(1.0, double(next_opening_) / request_.opening_count);
      if (fraction == 1 && std::ranges::all_of(walkers_, &ShortestWalker::is_idle)) co_return;
      co_await std::suspend_always();
    }
  }

  // Gives a walker the next few openings, each as the only child of its parent.
  void open(ShortestWalker& walker) {
    const int length = request_.opening_length, first = next_opening_.fetch_add(kOpeningsAtOnce);
    const int last = std::min(first + kOpeningsAtOnce, request_.opening_count);
    for (int number = first; number < last; ++number) {
      const int32_t* moves = &openings_[number * length];
      Node node = root_;
      for (int at = 0; at + 1 < length; ++at) node.turn<Portable>(moves[at], coordinates_);
      node.choices[0] = 1 << moves[length - 1];
      walker.add(node);
    }
  }

  const unshuffle_shortest_search request_;
  const std::vector<int32_t> openings_;
  const Coordinates& coordinates_;
  const Views near_, far_;
  Node root_ = {};
  std::deque<ShortestWalker> walkers_;
  std::atomic<int> next_opening_ = 0;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_search_shortest(const unshuffle_shortest_search* request) {
  return unshuffle::start<unshuffle::cube::ShortestSearch>(request);
}
