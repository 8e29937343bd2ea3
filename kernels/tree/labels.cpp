// Which of several like tiles goes where. The matching that chose the tree sees only distances, but
// the beam's evaluation also knows that a cycle of tiles is cheap and an exchange of two is dear.
// So a Metropolis walk under that evaluation exchanges like tiles' goals.
#include <map>

#include "common/job.h"
#include "tiles/beam_evaluator.h"
#include "tree/annealing.h"

namespace unshuffle::tree {
namespace {

using tiles::suboptimal::Evaluator;
using tiles::suboptimal::Grid;
using tiles::suboptimal::Home;

constexpr int kFarthestPartner = 5;  // like tiles farther apart are not tried
constexpr int kMostSaved = 600;      // about the most that terms other than distance can save

class Relabelling : public Job {
 public:
  static bool accepts(const unshuffle_labels_request& request) {
    if (!CoolingSchedule::accepts(request.annealing) || !request.starts) return false;
    const int cells = request.annealing.size * request.annealing.size;
    return 1 <= request.start_count && request.start_count <= 100'000 &&
           std::all_of(request.starts, request.starts + request.start_count * cells,
                       [&](int goal) { return 0 <= goal && goal < cells; }) &&
           Evaluator::accepts(request.costs) && request.sweeps >= 0 && request.keep >= 1;
  }

  explicit Relabelling(const unshuffle_labels_request& request)
      : request_(request),
        grid_{request.annealing.size, request.annealing.size},
        evaluator_(grid_, request.costs),
        starts_(request.starts, request.starts + request.start_count * grid_.cells()),
        schedule_(request.annealing),
        random_(request.annealing.seed) {
    const int32_t* tiles = request.annealing.tiles;
    blank_ = std::find(tiles, tiles + grid_.cells(), 0) - tiles;
    for (int cell = 0; cell < grid_.cells(); ++cell) {
      for (int other = 0; other < cell; ++other) {
        const bool are_alike = tiles[cell] == tiles[other];
        if (are_alike && grid_.distance(cell, other) <= kFarthestPartner) {
          partners_.emplace_back(cell, other);
        }
      }
    }
  }

 private:
  Task run() override {
    for (int start = 0; start < request_.start_count && schedule_.next_round(); ++start) {
      walk_from(&starts_[start * grid_.cells()]);
      co_await yield();
    }
    for (const auto& [key, goals] : best_) publish(goals);
  }

  void walk_from(Home* board) {
    int value = evaluator_.value(board, blank_);
    record(board, value);
    // An odd number of exchanges can't be reached by sliding, but leads on to those that can.
    bool is_odd = false;
    for (int sweep = 0; sweep < request_.sweeps; ++sweep) {
      for (const auto& [first, second] : partners_) {
        const float threshold = schedule_.acceptance_threshold(random_);
        if (distance_change(board, first, second) - kMostSaved > threshold) continue;
        const int change = evaluator_.exchange(board, blank_, first, second);
        if (change > threshold) {
          std::swap(board[first], board[second]);
          continue;
        }
        value += change;
        is_odd = !is_odd;
        if (!is_odd) record(board, value);
      }
    }
  }

  int distance_change(const Home* board, int first, int second) const {
    const auto cost = [&](int cell, int from) {
      return evaluator_.distance_cost(cell, board[from]);
    };
    return cost(first, second) + cost(second, first) - cost(first, first) - cost(second, second);
  }

  void record(const Home* board, int value) {
    const bool is_full = std::ssize(best_) == request_.keep;
    if (is_full && value >= best_.rbegin()->first.first) return;
    const std::pair key{value, evaluator_.hash(board, blank_)};
    if (best_.try_emplace(key, board, board + grid_.cells()).second && is_full) {
      best_.erase(--best_.end());
    }
  }

  const unshuffle_labels_request request_;
  const Grid grid_;
  int blank_;
  const Evaluator evaluator_;
  std::vector<Home> starts_;
  CoolingSchedule schedule_;
  Random random_;
  std::vector<std::pair<int, int>> partners_;        // cells of like tiles
  std::map<std::pair<int, uint32_t>, Answer> best_;  // by value and hash
};

}  // namespace
}  // namespace unshuffle::tree

unshuffle_job* unshuffle_tree_labels(const unshuffle_labels_request* request) {
  return unshuffle::start<unshuffle::tree::Relabelling>(request);
}
