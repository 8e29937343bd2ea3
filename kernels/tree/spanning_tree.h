// SpanningTree: a tree over every cell but the blank's, and the small changes that keep it one.
#pragma once

#include <bit>
#include <span>
#include <utility>

#include "tree/annealing.h"

namespace unshuffle::tree {

using Layout = std::array<uint8_t, kMaxCells>;  // [cell]: the kind of tile

// An edge swap: one edge is added and one removed, so at most four cells want another kind of tile.
struct EdgeSwap {
  struct Change {
    int cell, from, to;
  };

  std::span<const Change> changes() const { return {list.data(), size_t(count)}; }

  std::array<Change, 4> list{};
  int count = 0;
};

class SpanningTree {
 public:
  // A random tree, grown from one cell.
  SpanningTree(int size, Random& random) : cells_(size * size), sides_(size), blank_(cells_ - 1) {
    parents_.fill(kNone);
    for (int grown = 1; grown < cells_ - 1;) {
      const int cell = random.below(blank_), side = random.below(4);
      if (!(sides_.inward(cell) & line(side)) || (cell != 0 && !layout_[cell])) continue;
      const int other = sides_.beyond(cell, side);
      if (other == blank_ || layout_[other]) continue;
      layout_[cell] |= line(side);
      layout_[other] = line(facing(side));
      parents_[other] = cell;
      ++grown;
    }
  }

  const Layout& layout() const { return layout_; }

  // Proposes a few random edge swaps, and makes the first for which `accept` returns true.
  template <class Accept>
  void try_edge_swap(Random& random, Accept accept) {
    const uint64_t bits = random.bits();
    const int cell = (bits >> 32) * cells_ >> 32, side = bits & 3;
    if (cell == blank_) return;
    if (std::has_single_bit(layout_[cell]) && (bits & 0x1C) == 0) {
      return try_moving_blank(cell, side, accept);
    }
    if (!(sides_.inward(cell) & ~layout_[cell] & line(side))) return;
    const int other = sides_.beyond(cell, side);
    if (other == blank_) return;

    const std::array ends{cell, other};
    const auto [own, others] = find_cycle(cell, other);
    const int length = own + others;
    // Edges are counted round the cycle. Those next to the new edge change only three cells.
    for (const int edge : {0, length - 1, 1 + random.below(length - 2)}) {
      const int end = edge >= own;
      const int cut = paths_[end][end ? length - 1 - edge : edge];
      EdgeSwap edge_swap;
      toggle(edge_swap, cell, other);
      toggle(edge_swap, cut, parents_[cut]);
      if (!accept(edge_swap)) continue;
      // The branch that was cut off now hangs from the new edge, so its parent links are reversed.
      for (int at = ends[end], above = ends[!end]; above != cut;) {
        above = std::exchange(at, std::exchange(parents_[at], above));
      }
      return apply(edge_swap);
    }
  }

 private:
  static constexpr int kNone = kMaxCells;

  // Drops `leaf`, and joins the blank's cell to the tree on `side`.
  template <class Accept>
  void try_moving_blank(int leaf, int side, Accept accept) {
    if (!(sides_.inward(blank_) & line(side))) return;
    const int anchor = sides_.beyond(blank_, side);
    if (anchor == leaf) return;
    const int stem = sides_.beyond(leaf, std::countr_zero(layout_[leaf]));
    EdgeSwap edge_swap;
    toggle(edge_swap, leaf, stem);
    toggle(edge_swap, blank_, anchor);
    if (!accept(edge_swap)) return;
    if (parents_[stem] == leaf) parents_[stem] = kNone;
    parents_[blank_] = anchor;
    blank_ = leaf;
    apply(edge_swap);
  }

  // Climbs from both cells in turn to their lowest common ancestor. Returns both path lengths.
  std::array<int, 2> find_cycle(int first, int second) {
    ++visit_;
    std::array at{first, second};
    for (int height = 0;; ++height) {
      for (const int end : {0, 1}) {
        const int cell = at[end];
        if (visits_[cell] == visit_ && cell != kNone) {
          return end ? std::array{int(heights_[cell]), height}
                     : std::array{height, int(heights_[cell])};
        }
        visits_[cell] = visit_;
        heights_[cell] = height;
        paths_[end][height] = cell;
        at[end] = parents_[cell];
      }
    }
  }

  void toggle(EdgeSwap& edge_swap, int a, int b) const {
    const int side = sides_.towards(a, b);
    for (const auto& [cell, bit] : {std::pair{a, line(side)}, std::pair{b, line(facing(side))}}) {
      int index = 0;
      while (index < edge_swap.count && edge_swap.list[index].cell != cell) ++index;
      if (index == edge_swap.count)
        edge_swap.list[edge_swap.count++] = {cell, layout_[cell], layout_[cell]};
      edge_swap.list[index].to ^= bit;
    }
  }

  void apply(const EdgeSwap& edge_swap) {
    for (const auto& change : edge_swap.changes()) layout_[change.cell] = change.to;
  }

  int cells_;
  Sides sides_;
  int blank_;
  Layout layout_{};
  std::array<int16_t, kMaxCells + 1> parents_, heights_{};
  std::array<uint64_t, kMaxCells + 1> visits_{};
  uint64_t visit_ = 0;
  std::array<std::array<int16_t, kMaxCells>, 2> paths_{};
};

}  // namespace unshuffle::tree
