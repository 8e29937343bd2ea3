// For tiles that fit no spanning tree exactly: anneals swaps of two tiles to grow the largest tree.
#include <bit>
#include <vector>

#include "common/job.h"
#include "tree/annealing.h"

namespace unshuffle::tree {
namespace {

class Largest : public Job {
 public:
  static bool accepts(const unshuffle_annealing& plan) { return Cooling::accepts(plan); }

  explicit Largest(const unshuffle_annealing& plan)
      : cells_(plan.size * plan.size),
        sides_(plan.size),
        cooling_(plan),
        random_(plan.seed),
        tiles_(plan.tiles, plan.tiles + cells_) {}

 private:
  struct Survey {
    int largest = 0;  // tiles in the largest tree
    float merit = 0;  // the same, with some credit for the smaller trees and less for any loop
  };

  Work run() override {
    Survey now = survey();
    int most = now.largest;
    Answer best = tiles_;
    while (most < cells_ - 1 && cooling_.next_round()) {
      for (int step = 0; step < Cooling::kRound; ++step) {
        int32_t &first = tiles_[random_.below(cells_)], &second = tiles_[random_.below(cells_)];
        if (first == second) continue;
        std::swap(first, second);
        const Survey next = survey();
        if (next.largest > most) most = next.largest, best = tiles_;
        if (now.merit - next.merit <= cooling_.tolerance(random_)) {
          now = next;
        } else {
          std::swap(first, second);
        }
      }
      nodes += Cooling::kRound;
      co_await breathe();
    }
    publish(std::move(best));
  }

  Survey survey() const {
    Survey found;
    std::array<bool, kMostCells> seen{};
    std::array<uint8_t, kMostCells + 1> queue;
    int joins = 0;
    for (int first = 0; first < cells_; ++first) {
      if (seen[first] || tiles_[first] == 0) continue;
      seen[first] = true;
      queue[0] = first;
      int size = 1, ends = 0;
      for (int index = 0; index < size; ++index) {
        const int cell = queue[index];
        for (unsigned lines = tiles_[cell] & sides_.inward(cell); lines; lines &= lines - 1) {
          const int side = std::countr_zero(lines), other = sides_.beyond(cell, side);
          const bool joined = tiles_[other] & line(facing(side));
          ends += joined;
          queue[size] = other;
          size += joined & !seen[other];
          seen[other] |= joined;
        }
      }
      const int loops = ends / 2 - (size - 1);
      if (loops == 0) found.largest = std::max(found.largest, size);
      joins += size - 1 - loops;
    }
    found.merit = joins + 0.25f * found.largest;
    return found;
  }

  const int cells_;
  const Sides sides_;
  Cooling cooling_;
  Random random_;
  Answer tiles_;
};

}  // namespace
}  // namespace unshuffle::tree

unshuffle_job* unshuffle_tree_largest(const unshuffle_annealing* request) {
  return unshuffle::start<unshuffle::tree::Largest>(request);
}
