// Matching: the cheapest way to send the tiles of one kind to the cells that want that kind.
#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include "tree/annealing.h"

namespace unshuffle::tree {

// The Hungarian method, kept up to date as cells come and go at one shortest path each. There is a
// slot for each tile, and a free one for each cell too many. Tiles too many hold kNoCell.
class Matching {
 public:
  static constexpr int kNoCell = kMostCells;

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

  void replace(int old_cell, int new_cell) { seat(new_cell, slot_of(old_cell)); }

  void add(int cell) {
    if (slot_of(kNoCell) == slot_count()) {
      int price = 0;
      for (int slot = 0; slot < slot_count(); ++slot) {
        price = slot == 0 ? outlay(slot) : std::max(price, outlay(slot));
      }
      slots_.push_back({kNoCell, price});
    }
    replace(kNoCell, cell);
  }

  void remove(int cell) {
    if (slot_count() == tiles_) return replace(cell, kNoCell);
    const int unseated = slots_.back().cell;
    slots_.pop_back();
    if (unseated != cell) replace(cell, unseated);
  }

 private:
  // Every cell sits where its cost plus the slot's price is least.
  struct Slot {
    int cell = kNoCell;
    int price = 0;
  };

  const int16_t* row(int cell) const { return costs_ + cell * stride_; }
  int outlay(int slot) const { return row(cell_in(slot))[slot] + slots_[slot].price; }

  int slot_of(int cell) const {
    int slot = 0;
    while (slot < slot_count() && cell_in(slot) != cell) ++slot;
    return slot;
  }

  // Dijkstra's search for the cheapest chain of moves that seats `cell` and fills `vacant`.
  void seat(int cell, int vacant) {
    const int count = slot_count();
    int reach[kMostCells], before[kMostCells], settled[kMostCells];
    for (int slot = 0; slot < count; ++slot)
      reach[slot] = INT_MAX, before[slot] = settled[slot] = 0;
    int last = -1;
    for (int mover = cell, spent = 0; last != vacant;) {
      const int16_t* costs = row(mover);
      int64_t nearest = INT64_MAX;
      for (int slot = 0; slot < count; ++slot) {
        const int through = spent + costs[slot] + slots_[slot].price;
        const int nearer = -(through < reach[slot]);
        before[slot] ^= (before[slot] ^ last) & nearer;
        reach[slot] = std::min(reach[slot], through);
        nearest = std::min(nearest, (int64_t(reach[slot]) + settled[slot]) * kMostCells + slot);
      }
      last = nearest & (kMostCells - 1);
      settled[last] = INT_MAX;
      mover = cell_in(last);
      spent = reach[last] - outlay(last);
    }
    for (int slot = 0; slot < count; ++slot) {
      slots_[slot].price += std::max(0, reach[vacant] - reach[slot]);
    }
    const int level = slots_[0].price;  // only differences count, and they stay small
    for (Slot& slot : slots_) slot.price -= level;
    for (; before[last] >= 0; last = before[last]) slots_[last].cell = cell_in(before[last]);
    slots_[last].cell = cell;
  }

  int tiles_, stride_;
  const int16_t* costs_;
  std::vector<Slot> slots_;
};

}  // namespace unshuffle::tree
