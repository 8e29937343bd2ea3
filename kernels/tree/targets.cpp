// Anneals spanning trees towards those that the tiles can form by moving least.
//
// A tree may want the wrong numbers of each kind of tile on the way. Its energy is the cheapest
// matching of each kind, plus a fine for each wrong count, plus a toll for each kind that drifts
// against a lasting surplus or shortage. If no tree had the right counts by the end, the last is
// mended: annealed on fines and tolls alone, which is quick but takes it farther from the start.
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
        fine_(request.annealing.hot),
        memo_(kMemoSize),
        trial_(tiles.match(0, tree_.layout())) {
    for (auto& keys : keys_)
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
    take_stock();
  }

  // Returns false once the annealing is over.
  bool run_round() {
    mending_ = mending_ || !cooling_.next_round();
    if (mending_) {
      if (!best_.empty() || mended_ >= request_.mending_steps) return false;
      mended_ += Cooling::kRound;
      fine_ = request_.mending_fine * cooling_.temperature();
    }
    int valid = 0;
    for (int step = 0; step < Cooling::kRound; ++step) {
      bool changed = false;
      tree_.try_rewiring(random_,
                         [&](const Rewiring& rewiring) { return changed = accept(rewiring); });
      if (changed) take_stock();
      valid += error_ == 0;
    }
    adapt(double(valid) / Cooling::kRound);
    return true;
  }

  std::vector<Layout> finds() const {
    std::vector<Layout> layouts;
    for (const auto& [key, layout] : best_) layouts.push_back(layout);
    if (layouts.empty()) layouts.push_back(nearest_miss_);
    return layouts;
  }

 private:
  static constexpr int kMemoSize = 1 << 16;
  struct Memo {
    uint32_t check = 0;
    int32_t cost = 0;
  };

  bool accept(const Rewiring& rewiring) {
    std::array<int16_t, kKinds> surplus = surplus_;
    int error_change = 0;
    float budget = cooling_.tolerance(random_);
    for (const auto& [cell, from, to] : rewiring.changes()) {
      error_change += surplus[from]-- > 0 ? -1 : 1;
      error_change += surplus[to]++ < 0 ? -1 : 1;
      budget -= tolls_[to] - tolls_[from];
    }
    budget -= fine_ * error_change;
    if (mending_) {
      if (budget >= 0) surplus_ = surplus;
      return budget >= 0;
    }
    if (budget < -request_.allowance * cooling_.temperature()) return false;

    std::array<uint64_t, kKinds> hashes = hashes_;
    unsigned kinds = 0;
    for (const auto& [cell, from, to] : rewiring.changes()) {
      hashes[from] ^= keys_[from][cell];
      hashes[to] ^= keys_[to][cell];
      kinds |= 1 << from | 1 << to;
    }
    for (unsigned rest = kinds; rest; rest &= rest - 1) {
      const int kind = std::countr_zero(rest);
      budget -= cost_after(rewiring, kind, hashes[kind]) - costs_[kind];
    }
    if (budget < 0) return false;

    for (unsigned rest = kinds; rest; rest &= rest - 1) {
      const int kind = std::countr_zero(rest);
      rematch(matchings_[kind], rewiring, kind);
      costs_[kind] = matchings_[kind].total();
    }
    surplus_ = surplus;
    hashes_ = hashes;
    return true;
  }

  int cost_after(const Rewiring& rewiring, int kind, uint64_t hash) {
    Memo& memo = memo_[hash % kMemoSize];
    if (memo.check != hash >> 32) {
      trial_ = matchings_[kind];
      rematch(trial_, rewiring, kind);
      memo = {uint32_t(hash >> 32), trial_.total()};
    }
    return memo.cost;
  }

  static void rematch(Matching& matching, const Rewiring& rewiring, int kind) {
    std::array<int, 4> lost, gained;
    int losses = 0, gains = 0;
    for (const auto& [cell, from, to] : rewiring.changes()) {
      if (from == kind) lost[losses++] = cell;
      if (to == kind) gained[gains++] = cell;
    }
    while (losses && gains) matching.replace(lost[--losses], gained[--gains]);
    while (losses) matching.remove(lost[--losses]);
    while (gains) matching.add(gained[--gains]);
  }

  // Notes the tree if it is among the best so far.
  void take_stock() {
    int cost = error_ = 0;
    uint64_t hash = 0;
    for (int kind = 0; kind < kKinds; ++kind) {
      error_ += std::abs(surplus_[kind]);
      cost += costs_[kind];
      hash ^= hashes_[kind];
    }
    if (error_ < least_error_) least_error_ = error_, nearest_miss_ = tree_.layout();
    const bool full = int(best_.size()) == request_.keep;
    if (error_ > 0 || (full && cost >= best_.rbegin()->first.first)) return;
    if (best_.try_emplace({cost, hash}, tree_.layout()).second && full) best_.erase(--best_.end());
  }

  void adapt(double valid_share) {
    const float temperature = cooling_.temperature();
    const float dearest = request_.dearest * temperature;
    const double excess = std::min(valid_share / request_.valid_share, 100.0) - 1;
    fine_ = std::clamp(float(fine_ * (1 - 0.002 * excess)), temperature, dearest);
    for (int kind = 0; kind < kKinds; ++kind) {
      const float toll = tolls_[kind] + request_.drift * temperature * surplus_[kind];
      tolls_[kind] = std::clamp(toll, -4 * dearest, 4 * dearest);
    }
  }

  const unshuffle_targets_request& request_;
  Cooling cooling_;
  Random random_;
  SpanningTree tree_;
  float fine_;
  bool mending_ = false;
  int64_t mended_ = 0;  // steps
  std::array<float, kKinds> tolls_{};
  std::array<int16_t, kKinds> surplus_;  // cells that want each kind, less the tiles of it
  int error_ = 0, least_error_ = INT_MAX;
  std::array<int, kKinds> costs_;
  std::array<uint64_t, kKinds> hashes_;  // of the cells that want each kind
  std::array<std::array<uint64_t, kMostCells>, kKinds> keys_;
  std::vector<Memo> memo_;
  std::vector<Matching> matchings_;
  Matching trial_;
  std::map<std::pair<int, uint64_t>, Layout> best_;  // by cost and hash
  Layout nearest_miss_;
};

class Targets : public Job {
 public:
  static bool accepts(const unshuffle_targets_request& request) {
    return Cooling::accepts(request.annealing) && request.away &&
           std::all_of(request.away, request.away + kMostCells,
                       [](int cost) { return 0 <= cost && cost <= 30'000; }) &&
           request.valid_share > 0 && request.dearest >= 1 && request.drift >= 0 &&
           request.mending_fine > 0 && request.keep >= 1 && request.threads >= 1;
  }

  explicit Targets(const unshuffle_targets_request& request)
      : request_(request), tiles_(request.annealing.size, request.annealing.tiles, request.away) {
    Random seeds(request.annealing.seed);
    annealers_.reserve(request.threads);
    for (int thread = 0; thread < request.threads; ++thread) {
      annealers_.emplace_back(request_, tiles_, seeds.bits());
    }
  }

 private:
  Work run() override {
    for (std::atomic<bool> running = true; running;) {
      running = false;
      on_threads(request_.threads, [&](int thread) {
        uint64_t rounds = 0;
        bool more;
        while ((more = annealers_[thread].run_round()) && !step_is_over()) ++rounds;
        if (more) running = true;
        nodes += rounds * Cooling::kRound;
      });
      co_await breathe();
    }
    for (const Annealer& annealer : annealers_) {
      for (const Layout& layout : annealer.finds()) {
        publish(tiles_.target(layout));
        co_await breathe();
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
  return unshuffle::start<unshuffle::tree::Targets>(request);
}
