// The optimal solver's pruning table (a pattern database): the distance to a subgroup that contains
// U and D, which is a lower bound on any solution. api.h gives its layout.
#pragma once

#include <algorithm>

#include "common/compiler.h"
#include "cube/coordinates.h"

namespace unshuffle::cube {

constexpr int kMaxSeparations = 70, kPairings = 3;
constexpr int kMaxDistance = 12;  // as far as any cube is from the subgroup of phase 2

// What reduces a position by the 16 symmetries. It is stored at the start of a table.
struct SymCoordinates {
  uint8_t separation[256];      // from a bit for each place that holds a corner of the D layer
  uint16_t in_base_three[128];  // a twist is the low bits of its digits, plus twice the high bits
  uint32_t row_conjugate[kSymmetries][kPairings * kSlices];  // as Coordinates::slice_conjugate
  uint32_t corners[kMaxSeparations * kTwists];               // 16 * class + symmetry

  template <class Ops>
  int corner_number(const CubieCube& cube) const {
    const int twist = in_base_three[Ops::template gather<4>(cube) >> 16 & 127] +
                      2 * in_base_three[Ops::template gather<5>(cube) >> 16 & 127];
    return separation[Ops::template gather<2>(cube) >> 16 & 255] * kTwists + twist;
  }
};

static_assert(sizeof(SymCoordinates) <= UNSHUFFLE_SYM_COORDINATES_BYTES);

class DistanceTable {
 public:
  static bool accepts(const unshuffle_distance_table& table) {
    const int separations = table.separations;
    return table.memory && (separations == 1 || separations == 35 || separations == 70) &&
           table.classes > 0 && (table.pairings == 1 || table.pairings == kPairings) &&
           0 <= table.radius && table.radius < kMaxDistance;
  }

  explicit DistanceTable(const unshuffle_distance_table& table)
      : sym_(static_cast<const SymCoordinates*>(table.memory)),
        entries_(static_cast<const uint8_t*>(table.memory) + UNSHUFFLE_SYM_COORDINATES_BYTES),
        class_entries_(table.pairings * kSlices * kFlips),
        pairing_stride_(table.pairings > 1 ? kSlices : 0),
        bits_(table.radius ? 1 : 4),
        radius_(table.radius),
        bounds_(table.radius ? table.radius + 1 : 0xfedcba9876543210),
        keeps_half_turns_(table.separations == 1 && table.pairings == 1) {}

  // The raw coordinates of a cube, before symmetry reduction.
  struct Position {
    uint32_t corners;
    uint16_t row, flip;
  };

  // The corner classes outgrow the L1 cache, so this prefetches the one that `locate` will read.
  template <class Ops>
  Position position_of(const CubieCube& cube) const {
    const uint32_t corners = sym_->corner_number<Ops>(cube);
    prefetch_line(&sym_->corners[corners]);
    return {corners, row_of<Ops>(cube), uint16_t(Ops::template gather<4>(cube) % kFlips)};
  }

  // The pairing is which of the first three slice edges belongs diagonally opposite the last.
  template <class Ops>
  uint16_t row_of(const CubieCube& cube) const {
    const uint32_t slice = Ops::template gather<3>(cube) & 4095;
    const uint32_t odd = Ops::template gather<0>(cube) & slice;
    const uint32_t last_pair = std::max(odd, slice ^ odd);
    const int pairing = std::popcount(slice & ~last_pair & (last_pair - 1));
    return pairing * pairing_stride_ + kSliceRanks.number[slice];
  }

  // Where a position's entry is, in bits.
  uint64_t locate(Position position, const Coordinates& coordinates) const {
    const uint32_t sym_coordinate = sym_->corners[position.corners], symmetry = sym_coordinate % 16;
    const uint32_t edges = sym_->row_conjugate[symmetry][position.row] ^
                           coordinates.flip_conjugate[symmetry][position.flip];
    return (sym_coordinate / 16 * class_entries_ + edges) * bits_;
  }

  void prefetch(uint64_t at) const { prefetch_line(&entries_[at / 8]); }

  int bound(uint64_t at) const {
    const int entry = entries_[at / 8] >> at % 8 & ((1 << bits_) - 1);
    return bounds_ >> 4 * entry & 15;
  }

  // The table can't tell positions within this distance apart.
  int radius() const { return radius_; }

  // The moves that generate the subgroup, when the cube is held with this face up.
  MoveSet subgroup(int up_face) const {
    const MoveSet half_turns = 0b010'010'010'010'010'010;
    return turns_of(up_face % 3) | turns_of(up_face % 3 + 3) | (keeps_half_turns_ ? half_turns : 0);
  }

 private:
  const SymCoordinates* sym_;
  const uint8_t* entries_;
  uint64_t class_entries_;
  int pairing_stride_, bits_, radius_;
  uint64_t bounds_;  // for each value of an entry, the lower bound that it gives, in four bits
  bool keeps_half_turns_;
};

}  // namespace unshuffle::cube
