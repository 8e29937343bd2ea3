// Perimeter: the exact distances of the states near a phase's goal, by a hash of their coordinates.
//
// Each heuristic sees only a part of a state, so their sum is often low where the parts need
// different moves. Only this table can tell a beam that it is truly near.
#pragma once

#include <cstdint>

#include "common/compiler.h"

namespace unshuffle::reduction {

// Open addressing. An entry is 28 bits of the hash, then one more than the distance.
class Perimeter {
 public:
  static constexpr int kAbsent = 15;

  // The first word of `memory` is the radius, and the rest are the slots.
  Perimeter(uint32_t* memory, int words) : memory_(memory), slots_(words - 1) {}

  explicit operator bool() const { return memory_; }
  uint32_t capacity() const { return slots_ / 4 * 3; }

  // Every state within it is here, and some that are one move farther.
  int radius() const { return memory_ ? memory_[0] : 0; }
  void set_radius(int radius) { memory_[0] = radius; }

  void prefetch(uint64_t hash) const { prefetch_line(memory_ + home(hash)); }

  int distance(uint64_t hash) const { return (slot_for(hash) + 15) % 16; }

  // False if it was there already.
  bool add(uint64_t hash, int distance) {
    uint32_t& slot = slot_for(hash);
    if (slot) return false;
    slot = tag(hash) << 4 | (distance + 1);
    return true;
  }

 private:
  static uint32_t tag(uint64_t hash) { return (hash ^ hash >> 30) % (1 << 28); }
  uint32_t home(uint64_t hash) const { return 1 + ((hash >> 32) * slots_ >> 32); }

  uint32_t& slot_for(uint64_t hash) const {
    uint32_t at = home(hash);
    while (memory_[at] && memory_[at] >> 4 != tag(hash)) at = at == slots_ ? 1 : at + 1;
    return memory_[at];
  }

  uint32_t* memory_;
  uint32_t slots_;
};

}  // namespace unshuffle::reduction
