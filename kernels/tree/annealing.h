// What both simulated annealings share: the tiles' lines, random numbers, and the cooling schedule.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>

#include "api.h"

namespace unshuffle::tree {

constexpr int kMaxSize = 16, kMaxCells = kMaxSize * kMaxSize;
constexpr int kKinds = 16;  // of tile; 0 is the blank

// A side is 0 left, 1 up, 2 right or 3 down, and its line is the bit 1 << side.
constexpr int facing(int side) { return side ^ 2; }
constexpr int line(int side) { return 1 << side; }

class Sides {
 public:
  explicit Sides(int size) : steps_{-1, -size, 1, size} {
    for (int cell = 0; cell < size * size; ++cell) {
      const int x = cell % size, y = cell / size;
      inward_[cell] = (x > 0) | (y > 0) << 1 | (x < size - 1) << 2 | (y < size - 1) << 3;
    }
  }

  int inward(int cell) const { return inward_[cell]; }  // the lines that stay on the board
  int beyond(int cell, int side) const { return cell + steps_[side]; }
  int towards(int cell, int other) const {
    return (other > cell ? 2 : 0) + (other != cell + 1 && other != cell - 1);
  }

 private:
  std::array<int, 4> steps_;
  std::array<uint8_t, kMaxCells> inward_{};
};

// SplitMix64.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }
  int below(int limit) { return (bits() >> 32) * limit >> 32; }

 private:
  uint64_t state_;
};

class CoolingSchedule {
 public:
  static constexpr int kRound = 256;  // steps at one temperature, between clock readings

  static bool accepts(const unshuffle_annealing& settings) {
    if (settings.size < 3 || settings.size > kMaxSize || !settings.tiles) return false;
    const int32_t* end = settings.tiles + settings.size * settings.size;
    return std::all_of(settings.tiles, end, [](int tile) { return 0 <= tile && tile < kKinds; }) &&
           std::count(settings.tiles, end, 0) == 1 && settings.steps > 0 && settings.seconds > 0 &&
           0 < settings.cold && settings.cold <= settings.hot && settings.hot < 1e6;
  }

  explicit CoolingSchedule(const unshuffle_annealing& settings) : settings_(settings) {
    for (int index = 0; index < kQuantiles; ++index)
      exponentials_[index] = -std::log((index + 0.5) / kQuantiles);
  }

  // Sets the temperature for the next round of steps, or returns false at the end.
  bool next_round() {
    const std::chrono::duration<double> passed = Clock::now() - started_;
    const double done =
        std::max(double(steps_) / settings_.steps, passed.count() / settings_.seconds);
    if (done >= 1 && steps_ > 0) return false;
    temperature_ = settings_.hot + (settings_.cold - settings_.hot) * std::min(done, 1.0);
    steps_ += kRound;
    return true;
  }

  float temperature() const { return temperature_; }
  // The Metropolis rule as a threshold: the next step is accepted if it raises the energy by no
  // more than this, which is -temperature * ln(a uniform random number).
  float acceptance_threshold(Random& random) const {
    return temperature_ * exponentials_[random.below(kQuantiles)];
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr int kQuantiles = 1024;

  unshuffle_annealing settings_;
  Clock::time_point started_ = Clock::now();
  int64_t steps_ = 0;
  float temperature_ = 0;
  std::array<float, kQuantiles> exponentials_;
};

}  // namespace unshuffle::tree
