// Fills a phase's perimeter, breadth-first from its goals, until the table is full.
#include <cstring>
#include <deque>
#include <numeric>

#include "common/job.h"
#include "reduction/phase.h"

namespace unshuffle::reduction {
namespace {

// A state as the number of a goal, and the moves from there: six bits each, the first lowest.
struct Path {
  uint64_t moves;
  uint32_t goal;
};
constexpr int kLongestPath = 10;

class PerimeterBuild : public Job {
 public:
  using Request = unshuffle_perimeter_build;

  static bool accepts(const Request& request) {
    return Phase::accepts(request.phase) && request.phase.perimeter && request.goals &&
           request.goal_count > 0;
  }

  explicit PerimeterBuild(const Request& request)
      : phase_(request.phase),
        perimeter_(phase_.perimeter),
        goal_moves_(request.goal_moves),
        goals_(request.goal_count),
        every_move_(request.phase.moves.count) {
    std::memcpy(goals_.data(), request.goals, goals_.size() * kPlaces);
    std::iota(every_move_.begin(), every_move_.end(), 0);
  }

 private:
  Task run() override {
    co_await add_goals();
    std::deque<Path> layer, next;  // a vector would copy millions of them in one step as it grew
    for (uint32_t goal = 0; goal < goals_.size(); ++goal) layer.push_back({0, goal});
    Answer counts;
    for (int distance = 0; distance < kLongestPath && !layer.empty(); ++distance) {
      perimeter_.set_radius(distance);
      counts.push_back(layer.size());
      for (size_t at = 0; at < layer.size() && !is_full(); ++at) {
        expand(layer[at], distance, next);
        if (at % 1024 == 0) co_await yield();
      }
      if (is_full()) break;
      layer = std::exchange(next, {});
    }
    publish(counts);
  }

  bool is_full() const { return added_ + every_move_.size() > perimeter_.capacity(); }

  bool add(uint64_t hash, int distance) {
    const bool is_new = perimeter_.add(hash, distance);
    added_ += is_new;
    return is_new;
  }

  Task add_goals() {
    std::erase_if(goals_, [&](const State& goal) { return !add(phase_.hash(goal), 0); });
    State child;
    for (size_t at = 0; at < goals_.size() && !is_full(); ++at) {
      for (const int move : every_move_) {
        if (!(goal_moves_ >> move & 1)) continue;
        phase_.apply(move, goals_[at], child);
        if (add(phase_.hash(child), 0)) goals_.push_back(child);
      }
      if (at % 256 == 0) co_await yield();
    }
  }

  void expand(const Path& path, int distance, std::deque<Path>& next) {
    State state = goals_[path.goal];
    for (int at = 0; at < distance; ++at) {
      phase_.apply(path.moves >> 6 * at & 63, State(state), state);
    }
    Hashes hashes;
    phase_.hash_children(state, hashes);
    for (const int move : every_move_) perimeter_.prefetch(hashes[move]);
    for (const uint64_t move : every_move_) {
      if (add(hashes[move], distance + 1)) {
        next.push_back({path.moves | move << 6 * distance, path.goal});
      }
    }
    fraction = double(added_) / perimeter_.capacity();
  }

  const Phase phase_;
  Perimeter perimeter_;
  const uint64_t goal_moves_;
  std::vector<State> goals_;
  std::vector<int> every_move_;
  uint32_t added_ = 0;
};

}  // namespace
}  // namespace unshuffle::reduction

unshuffle_job* unshuffle_build_perimeter(const unshuffle_perimeter_build* request) {
  return unshuffle::start<unshuffle::reduction::PerimeterBuild>(request);
}
