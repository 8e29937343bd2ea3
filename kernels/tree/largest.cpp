// For tiles that fit no spanning tree exactly: anneals swaps of two tiles to grow the largest tree.
#include <bit>
#include <vector>

#include "common/job.h"
#include "tree/annealing.h"

namespace unshuffle::tree {
namespace {

class LargestTreeAnnealing : public Job {
 public:
  static bool accepts(const unshuffle_annealing& settings) {
    return CoolingSchedule::accepts(settings);
  }

  explicit LargestTreeAnnealing(const unshuffle_annealing& settings)
      : cells_(settings.size * settings.size),
        sides_(settings.size),
        cooling_(settings),
        random_(settings.seed),
        tiles_(settings.tiles, settings.tiles + cells_) {}

 private:
  struct Evaluation {
    int largest = 0;      // tiles in the largest tree
    float objective = 0;  // maximised: edges less cycles, plus a bonus for the largest tree
  };

  Task run() override {
    Evaluation now = evaluate();
    int best_size = now.largest;
    Answer best = tiles_;
    while (best_size < cells_ - 1 && cooling_.next_round()) {
      for (int step = 0; step < CoolingSchedule::kRound; ++step) {
        int32_t &first = tiles_[random_.below(cells_)], &second = tiles_[random_.below(cells_)];
        if (first == second) continue;
        std::swap(first, second);
        const Evaluation next = evaluate();
        if (next.largest > best_size) best_size = next.largest, best = tiles_;
        if (now.objective - next.objective <= cooling_.acceptance_threshold(random_)) {
          now = next;
        } else {
          std::swap(first, second);
        }
      }
      nodes += CoolingSchedule::kRound;
      co_await yield();
    }
    publish(std::move(best));
  }

  // Finds the connected components by breadth-first search.
  Evaluation evaluate() const {
    Evaluation found;
    std::array<bool, kMaxCells> seen{};
    std::array<uint8_t, kMaxCells + 1> queue;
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
      const int cycles = ends / 2 - (size - 1);
      if (cycles == 0) found.largest = std::max(found.largest, size);
      joins += size - 1 - cycles;
    }
    found.objective = joins + 0.25f * found.largest;
    return found;
  }

  const int cells_;
  const Sides sides_;
  CoolingSchedule cooling_;
  Random random_;
  Answer tiles_;
};

}  // namespace
}  // namespace unshuffle::tree

unshuffle_job* unshuffle_tree_largest(const unshuffle_annealing* request) {
  return unshuffle::start<unshuffle::tree::LargestTreeAnnealing>(request);
}
