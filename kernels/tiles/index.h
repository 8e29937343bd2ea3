// The index of one pattern database, of a set of disjoint additive ones (Korf and Felner).
//
// An abstract state is the cells that a group of tiles occupies, the connected region of free cells
// that holds the blank, and the permutation of the group's tiles in reading order. The first two
// select a row of the table, and the permutation's rank selects a bit in that row.
#pragma once

#include <span>
#include <vector>

#include "tiles/grid.h"

struct unshuffle_tiles_index {};

namespace unshuffle::tiles::optimal {

struct Row {
  Cells occupied, region;
};

// The rows of one set of occupied cells. The number of each free cell's region, 0 to 7, is stored
// as three bit planes.
struct Combination {
  uint32_t row(int blank) const {
    return first_row + (region_bits[0] >> blank & 1) + (region_bits[1] >> blank & 1) * 2 +
           (region_bits[2] >> blank & 1) * 4;
  }

  uint32_t first_row;
  Cells region_bits[3];
};

class Index : public unshuffle_tiles_index {
 public:
  static bool accepts(int width, int height, int tiles);
  Index(int width, int height, int tiles);

  // The rank of a permutation in lexicographic order: 0 to tiles! - 1.
  static int rank_of(std::span<const int> homes);

  const Combination& combination(Cells occupied) const {
    return combinations_[high_rank_[occupied >> split_] + low_rank_[occupied & low_]];
  }

  // A move table: the new rank of each permutation when its tile `from` moves to index `to`.
  const uint16_t* move_table(int from, int to) const {
    return &move_tables_[move_table_at_[from][to]];
  }

  // Calls visit(occupied, blank, from, to) for each move that the group can make out of a row.
  template <class Visit>
  void for_each_move(Row row, Visit visit) const {
    for (Cells tiles = row.occupied & grid.around(row.region); tiles; tiles &= tiles - 1) {
      const int cell = first_of(tiles);
      for (const int target : grid.neighbours[cell]) {
        if (!(row.region & cell_bit(target))) continue;
        const Cells after = row.occupied ^ cell_bit(cell) ^ cell_bit(target);
        visit(after, cell, index_among(row.occupied, cell), index_among(after, target));
      }
    }
  }

  static constexpr int kMaxTiles = 8;
  const Grid grid;
  const int tiles, permutations, words;  // a row has `words` words, of 64 permutations each
  std::vector<Row> rows;

 private:
  void list_rows();
  void fill_move_tables();

  // A set's rank is the sum of one number for its low cells and one for its high cells.
  const int split_;
  const Cells low_;
  std::vector<uint32_t> low_rank_, high_rank_;
  std::vector<Combination> combinations_;
  std::vector<uint16_t> move_tables_;
  uint32_t move_table_at_[kMaxTiles][kMaxTiles] = {};
};

inline const Index& index_of(const unshuffle_tiles_pattern& pattern) {
  return *static_cast<const Index*>(pattern.index);
}

// A pattern database with one bit an entry. The distances of neighbouring states differ by exactly
// 1, so bit 1 of the distance tells a step nearer from a step farther, and a search can keep the
// distance up to date as it moves.
struct PatternDatabase : unshuffle_tiles_pattern {
  static bool accepts(const unshuffle_tiles_pattern& pattern);

  const Index& indexed() const { return index_of(*this); }

  const uint64_t* word(size_t row, unsigned permutation) const {
    return table + row * indexed().words + permutation / 64;
  }

  // The whole distance, found by following ever nearer neighbours to the goal.
  int distance(Cells occupied, int blank, int permutation) const;
};

constexpr int twos_bit(int distance) { return distance >> 1 & 1; }

}  // namespace unshuffle::tiles::optimal
