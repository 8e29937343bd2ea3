// Simulated annealing over spanning trees, towards those that the tiles can form by moving least.
//
// A tree is feasible if it wants as many tiles of each kind as the board has. The search may pass
// through infeasible ones, as in an augmented Lagrangian method. The energy is the minimum-cost
// matching of each kind, plus an adaptive penalty for each wrong count, plus a Lagrange multiplier
// for each kind, which grows against a lasting surplus or shortage.
//
// If no tree was feasible by the end, the last is repaired: annealed on the penalty and multipliers
// alone, which is quick but takes it farther from the start.
#include <map>

#include "common/job.h"
#include "tree/tiles.h"

namespace unshuffle::tree {
namespace {

class alignas(64) Annealer {
 public:
  Annealer(const unshuffle_targets_request& request, const Tiles& tiles, uint64_t seed)
      : request_(request),
        cooling_(request.annealing),
        random_(seed),
        tree_(request.annealing.size, random_),
        penalty_(request.annealing.hot),
        memo_(kMemoSize),
        trial_(tiles.match(0, tree_.layout())) {
    for (auto& keys : zobrist_keys_)
      std::generate(keys.begin(), keys.end(), [&] { return random_.bits(); });
    for (int kind = 0; kind < kKinds; ++kind) {
      matchings_.push_back(tiles.match(kind, tree_.layout()));
      costs_[kind] = matchings_[kind].total();
      surplus_[kind] = -tiles.count(kind);
      hashes_[kind] = random_.bits();
    }
    for (int cell = 0; cell < request.annealing.size * request.annealing.size; ++cell) {
      ++surplus_[tree_.layout()[cell]];
    }
    record_tree();
  }

  // Returns false once the annealing is over.
  bool run_round() {
    repairing_ = repairing_ || !cooling_.next_round();
    if (repairing_) {
      if (!best_.empty() || repair_steps_ >= request_.repair_steps) return false;
      repair_steps_ += CoolingSchedule::kRound;
      penalty_ = request_.repair_penalty * cooling_.temperature();
    }
    int feasible = 0;
    for (int step = 0; step < CoolingSchedule::kRound; ++step) {
      bool changed = false;
      tree_.try_edge_swap(random_,
                          [&](const EdgeSwap& edge_swap) { return changed = accept(edge_swap); });
      if (changed) record_tree();
      feasible += violations_ == 0;
    }
    adapt(double(feasible) / CoolingSchedule::kRound);
    return true;
  }

  std::vector<Layout> best_layouts() const {
    std::vector<Layout> layouts;
    for (const auto& [key, layout] : best_) layouts.push_back(layout);
    if (layouts.empty()) layouts.push_back(least_infeasible_);
    return layouts;
  }

 private:
  static constexpr int kMemoSize = 1 << 16;
  // A cache of matching costs, keyed by the Zobrist hash of the cells that want a kind.
  struct Memo {
    uint32_t check = 0;
    int32_t cost = 0;
  };

  bool accept(const EdgeSwap& edge_swap) {
    std::array<int16_t, kKinds> surplus = surplus_;
    int violation_change = 0;
    float budget = cooling_.acceptance_threshold(random_);
    for (const auto& [cell, from, to] : edge_swap.changes()) {
      violation_change += surplus[from]-- > 0 ? -1 : 1;
      violation_change += surplus[to]++ < 0 ? -1 : 1;
      budget -= multipliers_[to] - multipliers_[from];
    }
    budget -= penalty_ * violation_change;
    if (repairing_) {
      if (budget >= 0) surplus_ = surplus;
      return budget >= 0;
    }
    if (budget < -request_.max_saving * cooling_.temperature()) return false;

    std::array<uint64_t, kKinds> hashes = hashes_;
    unsigned kinds = 0;
    for (const auto& [cell, from, to] : edge_swap.changes()) {
      hashes[from] ^= zobrist_keys_[from][cell];
      hashes[to] ^= zobrist_keys_[to][cell];
      kinds |= 1 << from | 1 << to;
    }
    for (unsigned rest = kinds; rest; rest &= rest - 1) {
      const int kind = std::countr_zero(rest);
      budget -= cost_after(edge_swap, kind, hashes[kind]) - costs_[kind];
    }
    if (budget < 0) return false;

    for (unsigned rest = kinds; rest; rest &= rest - 1) {
      const int kind = std::countr_zero(rest);
      rematch(matchings_[kind], edge_swap, kind);
      costs_[kind] = matchings_[kind].total();
    }
    surplus_ = surplus;
    hashes_ = hashes;
    return true;
  }

  int cost_after(const EdgeSwap& edge_swap, int kind, uint64_t hash) {
    Memo& memo = memo_[hash % kMemoSize];
    if (memo.check != hash >> 32) {
      trial_ = matchings_[kind];
      rematch(trial_, edge_swap, kind);
      memo = {uint32_t(hash >> 32), trial_.total()};
    }
    return memo.cost;
  }

  static void rematch(Matching& matching, const EdgeSwap& edge_swap, int kind) {
    std::array<int, 4> lost, gained;
    int losses = 0, gains = 0;
    for (const auto& [cell, from, to] : edge_swap.changes()) {
      if (from == kind) lost[losses++] = cell;
      if (to == kind) gained[gains++] = cell;
    }
    while (losses && gains) matching.replace(lost[--losses], gained[--gains]);
    while (losses) matching.remove(lost[--losses]);
    while (gains) matching.add(gained[--gains]);
  }

  // Counts the violations, and records the tree if it is among the best so far.
  void record_tree() {
    int cost = violations_ = 0;
    uint64_t hash = 0;
    for (int kind = 0; kind < kKinds; ++kind) {
      violations_ += std::abs(surplus_[kind]);
      cost += costs_[kind];
      hash ^= hashes_[kind];
    }
    if (violations_ < least_violations_)
      least_violations_ = violations_, least_infeasible_ = tree_.layout();
    const bool full = int(best_.size()) == request_.keep;
    if (violations_ > 0 || (full && cost >= best_.rbegin()->first.first)) return;
    if (best_.try_emplace({cost, hash}, tree_.layout()).second && full) best_.erase(--best_.end());
  }

  // Steers the penalty towards the requested share of feasible steps, and updates the multipliers.
  void adapt(double feasible_share) {
    const float temperature = cooling_.temperature();
    const float max_penalty = request_.max_penalty * temperature;
    const double excess = std::min(feasible_share / request_.feasible_share, 100.0) - 1;
    penalty_ = std::clamp(float(penalty_ * (1 - 0.002 * excess)), temperature, max_penalty);
    for (int kind = 0; kind < kKinds; ++kind) {
      const float multiplier =
          multipliers_[kind] + request_.multiplier_rate * temperature * surplus_[kind];
      multipliers_[kind] = std::clamp(multiplier, -4 * max_penalty, 4 * max_penalty);
    }
  }

  const unshuffle_targets_request& request_;
  CoolingSchedule cooling_;
  Random random_;
  SpanningTree tree_;
  float penalty_;
  bool repairing_ = false;
  int64_t repair_steps_ = 0;  // steps
  std::array<float, kKinds> multipliers_{};
  std::array<int16_t, kKinds> surplus_;  // cells that want each kind, less the tiles of it
  int violations_ = 0, least_violations_ = INT_MAX;
  std::array<int, kKinds> costs_;
  std::array<uint64_t, kKinds> hashes_;  // of the cells that want each kind
  std::array<std::array<uint64_t, kMaxCells>, kKinds> zobrist_keys_;
  std::vector<Memo> memo_;
  std::vector<Matching> matchings_;
  Matching trial_;
  std::map<std::pair<int, uint64_t>, Layout> best_;  // by cost and hash
  Layout least_infeasible_;
};

class SpanningTreeAnnealing : public Job {
 public:
  static bool accepts(const unshuffle_targets_request& request) {
    return CoolingSchedule::accepts(request.annealing) && request.distance_costs &&
           std::all_of(request.distance_costs, request.distance_costs + kMaxCells,
                       [](int cost) { return 0 <= cost && cost <= 30'000; }) &&
           request.feasible_share > 0 && request.max_penalty >= 1 && request.multiplier_rate >= 0 &&
           request.repair_penalty > 0 && request.keep >= 1 && request.threads >= 1;
  }

  explicit SpanningTreeAnnealing(const unshuffle_targets_request& request)
      : request_(request),
        tiles_(request.annealing.size, request.annealing.tiles, request.distance_costs) {
    Random seeds(request.annealing.seed);
    annealers_.reserve(request.threads);
    for (int thread = 0; thread < request.threads; ++thread) {
      annealers_.emplace_back(request_, tiles_, seeds.bits());
    }
  }

 private:
  Task run() override {
    for (std::atomic<bool> running = true; running;) {
      running = false;
      on_threads(request_.threads, [&](int thread) {
        uint64_t rounds = 0;
        bool more;
        while ((more = annealers_[thread].run_round()) && !step_is_over()) ++rounds;
        if (more) running = true;
        nodes += rounds * CoolingSchedule::kRound;
      });
      co_await yield();
    }
    for (const Annealer& annealer : annealers_) {
      for (const Layout& layout : annealer.best_layouts()) {
        publish(tiles_.target(layout));
        co_await yield();
      }
    }
  }

  const unshuffle_targets_request request_;
  const Tiles tiles_;
  std::vector<Annealer> annealers_;
};

}  // namespace
}  // namespace unshuffle::tree

unshuffle_job* unshuffle_tree_targets(const unshuffle_targets_request* request) {
  return unshuffle::start<unshuffle::tree::SpanningTreeAnnealing>(request);
}
