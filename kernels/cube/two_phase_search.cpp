// Kociemba's two-phase search, in rounds. Round n tries every way to spend n moves on phase 1 and
// the ending together, in all six views.
#include "common/job.h"
#include "cube/two_phase_walker.h"

namespace unshuffle::cube {
namespace {

// Few cubes are nearer than this to the subgroup, so a longer ending would seldom pay.
constexpr int kShortestPhase1 = 8;
// A longer phase 2 costs more than the next round does, ...
constexpr int kLongestPhase2 = 12;
// ... but answers this short are all tried, so that finished rounds prove a bound up to here.
constexpr int kLongestProof = 15;
// The first answer takes microseconds, and even the shortest step waits this many nodes for it.
constexpr uint64_t kNodesForFirstAnswer = 200'000;
// Paths that waste more moves near the subgroup are legion and alike. Only a proof needs them.
constexpr int kSlack = 2;
// The usual work gets a random cube past this round. A cube near the subgroup may do more to get
// there too, or its short answer would be missed.
constexpr int kUsualRounds = 10, kMostOvertime = 16;
// An ending starts outside the subgroup, clockwise: the walker tries its twin.
constexpr MoveSet kEndingOpeners = 0b001'001'000'001'001'000;

class Search : public Job {
 public:
  static bool accepts(const unshuffle_two_phase_search& request) {
    return Pruning::accepts(request.sound) && Pruning::accepts(request.fast) &&
           is_well_formed(request.cube) && request.threads > 0 && request.prove >= 0 &&
           request.prove <= kLongestProof && (!request.vectors || has_vectors());
  }

  explicit Search(const unshuffle_two_phase_search& request)
      : request_(request),
        coordinates_(*static_cast<const Coordinates*>(request.sound.memory)),
        sound_(request.sound),
        fast_(request.fast),
        prover_(coordinates_, sound_, race_, kLongestPhase1) {
    for (int thread = 0; thread < request.threads; ++thread) {
      walkers_.emplace_back(coordinates_, fast_, race_, kSlack);
    }
    Cubies cube = Cubies::from(request.cube);
    for (int axis = 0; axis < 3; ++axis) {
      MoveSet moves = 0;
      for (int move = 0; move < kMoves; ++move) {
        moves |= (request.moves >> as_held(move, axis) & 1) << move;
      }
      race_.views[axis] = {cube, cube.without_orientation(), moves};
      race_.views[axis + 3] = {cube.inverse(), cube.inverse().without_orientation(), moves};
      cube = coordinates_.next_axis.inverse() * cube * coordinates_.next_axis;
    }
    for (int axis = 1; axis < 3; ++axis) {
      if (distance_in(axis) > distance_in(proving_view_)) proving_view_ = axis;
    }
  }

 private:
  Work run() override {
    proving_ = true;
    for (round_ = 0; round_ <= request_.prove && !is_over(); ++round_) {
      co_await play_round(request_.prove);
    }
    proving_ = false;
    for (round_ = 0; round_ <= kLongestPhase1 && !is_over(); ++round_) {
      co_await play_round(std::clamp(round_ + kLongestPhase2, kLongestProof, kLongestAnswer));
    }
    publish_best();
  }

  Work play_round(int longest) {
    race_.longest = std::min(longest, race_.best_length - 1);
    prover_.add(root(proving_view_, {}));
    next_root_ = proving_ ? kNoMoreRoots : 1;
    bool is_proved = false;
    const int threads = round_ > kShortestPhase1 && !proving_ ? request_.threads : 1;
    while (true) {
      on_threads(threads, [&](int thread) {
        if (thread == 0) {
          if (!walk(prover_, false)) return;
          is_proved = true;
          const int proved = std::min({round_, longest, kLongestProof}) + 1;
          lower_bound = std::max(+lower_bound, std::min(proved, +race_.best_length));
        }
        if (!proving_) walk(walkers_[thread], true);
      });
      if (is_over() || (is_proved && is_round_over())) co_return;
      publish_best();
      co_await std::suspend_always();
    }
  }

  // Walks until the step or the search is over, or returns true if there is nothing left.
  bool walk(Walker& walker, bool takes_roots) {
    const auto is_done = [&] { return walker.is_idle() && !(takes_roots && has_roots()); };
    while (!is_done()) {
      if (is_over()) return false;
      int visited = 0;
      for (int batch = 0; batch < 8; ++batch) {
        // Most numbers are no ending, and long runs of them must not hold up the step.
        for (int tries = 0; takes_roots && tries < 1024 && walker.is_hungry() && has_roots();
             ++tries) {
          add_next_root(walker);
        }
        visited += walker.advance(request_.vectors);
      }
      nodes += visited;
      if ((has_answer() || nodes > kNodesForFirstAnswer) && step_is_over()) return false;
    }
    return true;
  }

  bool has_roots() const { return next_root_ < kNoMoreRoots; }
  bool has_answer() const { return race_.best_length <= kLongestAnswer; }

  bool is_round_over() const {
    return !has_roots() && std::ranges::all_of(walkers_, &Walker::is_idle);
  }

  bool is_over() const {
    const int best = race_.best_length;
    if (best <= lower_bound) return true;
    if (proving_ || !has_answer()) return false;
    const int64_t work = request_.work * (round_ > kUsualRounds ? 1 : kMostOvertime);
    return (best <= request_.enough && int64_t(nodes) >= work) ||
           (request_.enough > 0 && lower_bound > request_.enough) ||
           int64_t(nodes) >= request_.patience;
  }

  // A root's number is its view, and above that its ending, with the digits 1 to 18 for moves.
  // Short endings come first. They leave the most to search, which keeps threads evenly busy.
  void add_next_root(Walker& walker) {
    const int64_t number = next_root_++;
    if (number >= kNoMoreRoots) return;
    const int view = (number + proving_view_) % kViews;
    uint8_t ending[kLongestPhase1];
    int length = 0;
    MoveSet allowed = kEndingOpeners;
    bool is_allowed = true;
    for (int64_t rest = number / kViews; rest > 0; rest = (rest - 1) / kMoves) {
      const int move = ending[length++] = (rest - 1) % kMoves;
      is_allowed &= (allowed & race_.views[view].moves) >> move & 1;
      allowed = kFollowers[move];
    }
    if (length > std::max(0, round_ - kShortestPhase1)) {
      next_root_ = kNoMoreRoots;
      return;
    }
    if (is_allowed) walker.add(root(view, {ending, size_t(length)}));
  }

  Phase1Node root(int view, std::span<const uint8_t> ending) const {
    Cubies cube = race_.views[view].cube;
    for (size_t at = ending.size(); at-- > 0;) cube = coordinates_.moves[ending[at]] * cube;
    const uint8_t length = ending.size();
    Phase1Node node = {Coset::of(cube),          uint8_t(view), length, length,
                       uint8_t(round_ - length), kMoves,        {}};
    std::ranges::copy(ending, node.moves);
    return node;
  }

  int distance_in(int view) const {
    const Coset coset = Coset::of(race_.views[view].cube);
    return sound_.ball
        .find<Portable>(coordinates_.key(coset, std::countr_zero(coordinates_.folding(coset))))
        .distance;
  }

  int as_held(int move, int axis) const {
    while (axis-- > 0) move = coordinates_.move_from_next_axis[move];
    return move;
  }

  void publish_best() {
    if (std::exchange(published_length_, race_.best_length) == race_.best_length) return;
    const Phase2Node& best = race_.best;
    Answer moves(best.moves, best.moves + best.length);
    std::ranges::rotate(moves, moves.begin() + best.ending_length);
    for (int32_t& move : moves)
      move = as_held(best.view < 3 ? move : inverse_of(move), best.view % 3);
    if (best.view >= 3) std::ranges::reverse(moves);
    publish(std::move(moves));
  }

  static constexpr int64_t kNoMoreRoots = int64_t(1) << 62;

  const unshuffle_two_phase_search request_;
  const Coordinates& coordinates_;
  const Pruning sound_, fast_;
  Race race_;
  Walker prover_;
  std::vector<Walker> walkers_;
  // One view with no ending misses no answer. That farthest from the subgroup has fewest paths.
  int proving_view_ = 0;
  bool proving_ = false;
  int round_ = 0;
  std::atomic<int64_t> next_root_ = 0;
  int published_length_ = kLongestAnswer + 1;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_search_two_phase(const unshuffle_two_phase_search* request) {
  return unshuffle::start<unshuffle::cube::Search>(request);
}
