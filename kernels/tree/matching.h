// The assignment problem: a minimum-cost matching of the tiles of one kind to their cells.
#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include "tree/annealing.h"

namespace unshuffle::tree {

// The Hungarian method, updated by one shortest augmenting path as each cell comes or goes. There
// is a slot for each tile, and a dummy slot for each surplus cell. Surplus tiles hold kNoCell.
class Matching {
 public:
  static constexpr int kNoCell = kMaxCells;

  // `costs[cell * stride + slot]` is 0 for kNoCell and for slots that have no tile.
  Matching(int tiles, const int16_t* costs, int stride)
      : tiles_(tiles), stride_(stride), costs_(costs), slots_(tiles) {}

  int slot_count() const { return slots_.size(); }
  int cell_in(int slot) const { return slots_[slot].cell; }

  int total() const {
    int sum = 0;
    for (int slot = 0; slot < tiles_; ++slot) sum += row(cell_in(slot))[slot];
    return sum;
  }

  void replace(int old_cell, int new_cell) { augment(new_cell, slot_of(old_cell)); }

  void add(int cell) {
    if (slot_of(kNoCell) == slot_count()) {
      int potential = 0;
      for (int slot = 0; slot < slot_count(); ++slot) {
        potential = slot == 0 ? priced_cost(slot) : std::max(potential, priced_cost(slot));
      }
      slots_.push_back({kNoCell, potential});
    }
    replace(kNoCell, cell);
  }

  void remove(int cell) {
    if (slot_count() == tiles_) return replace(cell, kNoCell);
    const int displaced = slots_.back().cell;
    slots_.pop_back();
    if (displaced != cell) replace(cell, displaced);
  }

 private:
  // Each cell is in a slot that minimises its cost plus the slot's potential (dual variable).
  struct Slot {
    int cell = kNoCell;
    int potential = 0;
  };

  const int16_t* row(int cell) const { return costs_ + cell * stride_; }
  int priced_cost(int slot) const { return row(cell_in(slot))[slot] + slots_[slot].potential; }

  int slot_of(int cell) const {
    int slot = 0;
    while (slot < slot_count() && cell_in(slot) != cell) ++slot;
    return slot;
  }

  // Dijkstra's algorithm, for the shortest augmenting path from `cell` to the slot `vacant`.
  void augment(int cell, int vacant) {
    const int count = slot_count();
    int distance[kMaxCells], previous[kMaxCells], settled[kMaxCells];
    for (int slot = 0; slot < count; ++slot)
      distance[slot] = INT_MAX, previous[slot] = settled[slot] = 0;
    int last = -1;
    for (int mover = cell, spent = 0; last != vacant;) {
      const int16_t* costs = row(mover);
      int64_t nearest = INT64_MAX;
      for (int slot = 0; slot < count; ++slot) {
        const int through = spent + costs[slot] + slots_[slot].potential;
        const int nearer = -(through < distance[slot]);
        previous[slot] ^= (previous[slot] ^ last) & nearer;
        distance[slot] = std::min(distance[slot], through);
        nearest = std::min(nearest, (int64_t(distance[slot]) + settled[slot]) * kMaxCells + slot);
      }
      last = nearest & (kMaxCells - 1);
      settled[last] = INT_MAX;
      mover = cell_in(last);
      spent = distance[last] - priced_cost(last);
    }
    for (int slot = 0; slot < count; ++slot) {
      slots_[slot].potential += std::max(0, distance[vacant] - distance[slot]);
    }
    const int level = slots_[0].potential;  // only differences count, and they stay small
    for (Slot& slot : slots_) slot.potential -= level;
    for (; previous[last] >= 0; last = previous[last]) slots_[last].cell = cell_in(previous[last]);
    slots_[last].cell = cell;
  }

  int tiles_, stride_;
  const int16_t* costs_;
  std::vector<Slot> slots_;
};

}  // namespace unshuffle::tree
