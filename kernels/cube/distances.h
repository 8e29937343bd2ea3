// The optimal solver's pruning table (a pattern database): the distance to a subgroup that contains
// U and D, which is a lower bound on any solution. api.h gives its layout.
#pragma once

#include "cube/coordinates.h"

namespace unshuffle::cube {

constexpr int kMaxSeparations = 70;

// Reduces the corner coordinate, separation * kTwists + twist, by the 16 symmetries. It is stored
// at the start of a table.
struct CornerClasses {
  uint8_t separation[256];      // from a bit for each place that holds a corner of the D layer
  uint16_t in_base_three[128];  // a twist is the low bits of its digits, plus twice the high bits
  uint32_t sym_coordinate[kMaxSeparations * kTwists];  // 16 * class + symmetry

  template <class Ops>
  int number(const CubieCube& cube) const {
    const int twist = in_base_three[Ops::template gather<4>(cube) >> 16 & 127] +
                      2 * in_base_three[Ops::template gather<5>(cube) >> 16 & 127];
    return separation[Ops::template gather<2>(cube) >> 16 & 255] * kTwists + twist;
  }
};

static_assert(sizeof(CornerClasses) <= UNSHUFFLE_CORNER_CLASSES_BYTES);

class DistanceTable {
 public:
  static bool accepts(const unshuffle_distance_table& table) {
    const int separations = table.separations;
    return table.memory && (separations == 1 || separations == 35 || separations == 70) &&
           table.classes > 0 && table.width > 0 && table.width <= kFlips && table.width % 64 == 0 &&
           (table.bits == 2 || table.bits == 4) && table.base >= 0;
  }

  explicit DistanceTable(const unshuffle_distance_table& table)
      : corners_(static_cast<const CornerClasses*>(table.memory)),
        entries_(static_cast<const uint8_t*>(table.memory) + UNSHUFFLE_CORNER_CLASSES_BYTES),
        row_bits_(table.width * table.bits),
        bits_(table.bits),
        base_(table.base),
        keeps_half_turns_(table.separations == 1) {
    for (int word = 0; word < kFlips / 64; ++word)
      word_bits_[word] = word * 64 % table.width * bits_;
  }

  // The raw coordinates of a cube, before symmetry reduction.
  struct Position {
    uint32_t corners;
    uint16_t slice, flip;
  };

  // The corner classes outgrow the L1 cache, so this prefetches the one that `locate` will read.
  template <class Ops>
  Position position_of(const CubieCube& cube) const {
    const uint32_t corners = corners_->number<Ops>(cube);
    __builtin_prefetch(&corners_->sym_coordinate[corners]);
    return {corners, kSliceRanks.number[Ops::template gather<3>(cube) & 4095],
            uint16_t(Ops::template gather<4>(cube) % kFlips)};
  }

  // Where a position's entry is, in bits.
  uint64_t locate(Position position, const Coordinates& coordinates) const {
    const uint32_t sym_coordinate = corners_->sym_coordinate[position.corners],
                   symmetry = sym_coordinate % 16;
    const uint32_t edges = coordinates.slice_conjugate[symmetry][position.slice] ^
                           coordinates.flip_conjugate[symmetry][position.flip];
    const uint64_t row = sym_coordinate / 16 * kSlices + edges / kFlips;
    return row * row_bits_ + word_bits_[edges % kFlips / 64] + edges % 64 * bits_;
  }

  void prefetch(uint64_t at) const { __builtin_prefetch(&entries_[at / 8]); }

  int bound(uint64_t at) const {
    const int entry = entries_[at / 8] >> at % 8 & ((1 << bits_) - 1);
    return (base_ + entry) * (entry != 0);
  }

  // Whether the table can tell anything about a cube with this many moves to go.
  bool reaches_down_to(int togo) const { return togo >= base_; }

  // The moves that generate the subgroup, when the cube is held with this face up.
  MoveSet subgroup(int up_face) const {
    const MoveSet half_turns = 0b010'010'010'010'010'010;
    return turns_of(up_face % 3) | turns_of(up_face % 3 + 3) | (keeps_half_turns_ ? half_turns : 0);
  }

 private:
  const CornerClasses* corners_;
  const uint8_t* entries_;
  uint32_t row_bits_, bits_;
  int base_;
  bool keeps_half_turns_;
  uint16_t word_bits_[kFlips / 64];
};

}  // namespace unshuffle::cube
