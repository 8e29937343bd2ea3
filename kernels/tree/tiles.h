// Tiles: the tiles as they stand at the start, and what it costs to send them elsewhere.
#pragma once

#include <cstdlib>
#include <vector>

#include "common/job.h"
#include "tree/matching.h"
#include "tree/spanning_tree.h"

namespace unshuffle::tree {

class Tiles {
 public:
  Tiles(int size, const int32_t* tiles, const int32_t* distance_costs)
      : size_(size),
        cells_(size * size),
        distance_costs_(distance_costs, distance_costs + kMaxCells) {
    for (int cell = 0; cell < cells_; ++cell) of_kind_[tiles[cell]].push_back(cell);
    for (int kind = 0; kind < kKinds; ++kind) {
      costs_[kind].resize((Matching::kNoCell + 1) * cells_);
      // The blank goes wherever it must, for nothing.
      for (int slot = 0; kind != 0 && slot < count(kind); ++slot) {
        for (int cell = 0; cell < cells_; ++cell) {
          costs_[kind][cell * cells_ + slot] = cost(of_kind_[kind][slot], cell);
        }
      }
    }
  }

  int count(int kind) const { return of_kind_[kind].size(); }

  Matching match(int kind, const Layout& layout) const {
    Matching matching(count(kind), costs_[kind].data(), cells_);
    for (int cell = 0; cell < cells_; ++cell) {
      if (layout[cell] == kind) matching.add(cell);
    }
    return matching;
  }

  // The answer for one tree, as api.h lays it out.
  Answer target(const Layout& layout) const {
    std::vector<int32_t> goals(cells_), spare_tiles, spare_cells;
    for (int kind = 0; kind < kKinds; ++kind) {
      const Matching matching = match(kind, layout);
      for (int slot = 0; slot < matching.slot_count(); ++slot) {
        const int cell = matching.cell_in(slot);
        if (slot >= count(kind)) {
          spare_cells.push_back(cell);
        } else if (cell == Matching::kNoCell) {
          spare_tiles.push_back(of_kind_[kind][slot]);
        } else {
          goals[of_kind_[kind][slot]] = cell;
        }
      }
    }
    int misfits = spare_tiles.size();
    for (int index = 0; index < misfits; ++index) goals[spare_tiles[index]] = spare_cells[index];
    if (!reachable(goals) && !swap_like_tiles(goals)) {
      const int first = of_kind_[0][0] < 2 ? 2 : 0;
      std::swap(goals[first], goals[first + 1]);
      misfits += 2;
    }
    Answer answer{misfits, 0};
    for (int cell = 0; cell < cells_; ++cell) {
      if (cell != of_kind_[0][0]) answer[1] += cost(cell, goals[cell]);
    }
    answer.insert(answer.end(), goals.begin(), goals.end());
    return answer;
  }

 private:
  int cost(int from, int to) const {
    return distance_costs_[std::abs(from / size_ - to / size_) * kMaxSize +
                           std::abs(from % size_ - to % size_)];
  }

  // The 15-puzzle's parity test: each move swaps two cells, and changes the blank's colour.
  bool reachable(std::vector<int32_t> goals) const {
    const int blank = of_kind_[0][0];
    int swaps = blank / size_ + blank % size_ + goals[blank] / size_ + goals[blank] % size_;
    for (int cell = 0; cell < cells_; ++cell) {
      for (; goals[cell] != cell; ++swaps) std::swap(goals[cell], goals[goals[cell]]);
    }
    return swaps % 2 == 0;
  }

  // Swaps the goals of the two like tiles that lose least by it, if any two are alike.
  bool swap_like_tiles(std::vector<int32_t>& goals) const {
    int least = INT_MAX, first = 0, second = 0;
    for (const std::vector<int>& like : of_kind_) {
      for (const int a : like) {
        for (const int b : like) {
          if (b >= a) break;
          const int loss =
              cost(a, goals[b]) + cost(b, goals[a]) - cost(a, goals[a]) - cost(b, goals[b]);
          if (loss < least) least = loss, first = a, second = b;
        }
      }
    }
    std::swap(goals[first], goals[second]);
    return first != second;
  }

  int size_, cells_;
  std::vector<int> distance_costs_;
  std::array<std::vector<int>, kKinds> of_kind_;    // the cells that hold each kind
  std::array<std::vector<int16_t>, kKinds> costs_;  // [kind][cell][slot]
};

}  // namespace unshuffle::tree
