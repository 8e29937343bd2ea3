// Where the state of one group of tiles is found in its pattern table.
//
// A state is the cells that the group occupies, the region of free cells that holds the blank, and
// the order in which its tiles are met when reading the board. The first two make a slot. A table
// has a row of bits for each slot, with one bit for each order.
#pragma once

#include <span>
#include <vector>

#include "tiles/grid.h"

struct unshuffle_tiles_index {};

namespace unshuffle::patterns {

struct Slot {
  Cells occupied, region;
};

// The slots of one set of occupied cells. Each free cell's region, 0 to 7, is spread over 3 words.
struct Layout {
  uint32_t slot(int blank) const {
    return first_slot + (region_bits[0] >> blank & 1) + (region_bits[1] >> blank & 1) * 2 +
           (region_bits[2] >> blank & 1) * 4;
  }

  uint32_t first_slot;
  Cells region_bits[3];
};

class Index : public unshuffle_tiles_index {
 public:
  static bool accepts(int width, int height, int tiles);
  Index(int width, int height, int tiles);

  // The rank of a permutation in dictionary order: 0 to tiles! - 1.
  static int order_of(std::span<const int> homes);

  const Layout& layout(Cells occupied) const {
    return layouts_[high_rank_[occupied >> split_] + low_rank_[occupied & low_]];
  }

  // What each order becomes when the tile that is read `from`th comes to be read `to`th.
  const uint16_t* reordering(int from, int to) const {
    return &reorderings_[reordering_at_[from][to]];
  }

  // Calls visit(occupied, blank, from, to) for each move that the group can make out of a slot.
  template <class Visit>
  void for_each_move(Slot slot, Visit visit) const {
    for (Cells tiles = slot.occupied & grid.around(slot.region); tiles; tiles &= tiles - 1) {
      const int cell = first_of(tiles);
      for (const int target : grid.beside[cell]) {
        if (!(slot.region & only(target))) continue;
        const Cells after = slot.occupied ^ only(cell) ^ only(target);
        visit(after, cell, place_among(slot.occupied, cell), place_among(after, target));
      }
    }
  }

  static constexpr int kMaxTiles = 8;
  const Grid grid;
  const int tiles, orders, words;  // a row has `words` words, of 64 orders each
  std::vector<Slot> slots;

 private:
  void list_slots();
  void list_reorderings();

  // A set's rank is the sum of one number for its low cells and one for its high cells.
  const int split_;
  const Cells low_;
  std::vector<uint32_t> low_rank_, high_rank_;
  std::vector<Layout> layouts_;
  std::vector<uint16_t> reorderings_;
  uint32_t reordering_at_[kMaxTiles][kMaxTiles] = {};
};

// A pattern table with what it takes to read it. Neighbouring states differ by exactly one move,
// so the twos bit of each distance is enough to tell a step nearer from a step farther.
struct Pattern : unshuffle_tiles_pattern {
  static bool accepts(const unshuffle_tiles_pattern& pattern);

  const Index& indexed() const { return *static_cast<const Index*>(index); }

  const uint64_t* word(size_t slot, unsigned order) const {
    return table + slot * indexed().words + order / 64;
  }

  // Found by walking downhill to the goal.
  int distance(Cells occupied, int blank, int order) const;
};

constexpr int twos_bit(int distance) { return distance >> 1 & 1; }

}  // namespace unshuffle::patterns
