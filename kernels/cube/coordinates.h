// How the two phases number positions, and how moves and symmetries change those numbers.
//
// Phase 1 brings a cube into the subgroup of U, D, R2, F2, L2 and B2, and phase 2 solves it there.
#pragma once

#include <bit>

#include "cube/cubies.h"

namespace unshuffle::cube {

constexpr int kTwists = 2187, kFlips = 2048, kSlices = 495, kCornerOrders = 40320;
constexpr int kSymmetries = 16, kTwistClasses = 168;
constexpr MoveSet kPhase2Moves = 0b010'010'111'010'010'111;

// Calls visit(bit) for each bit that is set.
template <class Visit>
inline void for_each_bit(uint32_t bits, Visit visit) {
  for (; bits; bits &= bits - 1) visit(std::countr_zero(bits));
}

// The sets of four places among twelve, as bits, with the E slice itself first.
struct SliceNumbers {
  uint16_t places[kSlices] = {}, number[4096] = {};
  constexpr SliceNumbers() {
    int count = 0;
    for (unsigned set = 4095; set > 0; --set) {
      if (std::popcount(set) == 4) number[set] = count, places[count++] = set;
    }
  }
};
inline constexpr SliceNumbers kSliceNumbers;

// All that phase 1 sees of a cube. It is all zero in the subgroup.
struct Coset {
  uint16_t twist;  // of the first seven corners, in base 3
  uint16_t flip;   // of the first eleven edges, in base 2
  uint16_t slice;  // which four places hold the edges of the E slice

  static Coset of(const Cubies& cube);
  Cubies example() const;
  bool is_subgroup() const { return (twist | flip | slice) == 0; }
};

// The fixed part of a table. Both phases fold positions by the 16 symmetries: they turn the cube
// so that its corners show the least of their images. Where several symmetries do that, the tables
// hold every result, so that a search may take the first.
struct Coordinates {
  Cubies moves[kMoves], next_axis, turns[kSymmetries];
  uint8_t move_from_next_axis[kMoves];

  // Phase 1
  uint16_t twist_after[kTwists][kMoves], flip_after[kFlips][kMoves], slice_after[kSlices][kMoves];
  struct {
    uint16_t number, symmetries;
  } twist_class[kTwists];
  uint16_t least_twist[kTwistClasses];
  uint16_t flip_image[kSymmetries][kFlips];
  // A quarter turn of the cube flips the edges that are out of their slice, so a slice's image
  // holds flips too, in its low eleven bits.
  uint32_t slice_image[kSymmetries][kSlices];
  MoveSet moves_unfolded[kSymmetries][3][64];  // six moves at a time

  // Phase 2, with no orientation
  Cubies permutations[kMoves], symmetries[kSymmetries], inverse_symmetries[kSymmetries];
  uint16_t rank_of_first_four[4096];
  uint8_t rank_of_last_four[4096];
  uint16_t corner_symmetries[kCornerOrders];

  void fill(const unshuffle_two_phase_build& request);

  // The cube as it looks after a symmetry.
  Cubies image_of(const Cubies& cube, int symmetry) const;

  Coset after(Coset coset, int move) const {
    return {twist_after[coset.twist][move], flip_after[coset.flip][move],
            slice_after[coset.slice][move]};
  }

  uint32_t folding(Coset coset) const { return twist_class[coset.twist].symmetries; }

  // From 1 to 168 * 495 * 2048, so 28 bits and never zero.
  uint32_t key(Coset coset, int symmetry) const {
    const uint32_t edges = slice_image[symmetry][coset.slice] ^ flip_image[symmetry][coset.flip];
    return 1 + twist_class[coset.twist].number * uint32_t(kSlices * kFlips) + edges;
  }

  Coset coset_of(uint32_t key) const {
    const uint32_t row = (key - 1) / kFlips;
    return {least_twist[row / kSlices], uint16_t((key - 1) % kFlips), uint16_t(row % kSlices)};
  }

  // The moves of a cube, given those of its image.
  MoveSet unfold(MoveSet moves, int symmetry) const {
    const auto& parts = moves_unfolded[symmetry];
    return parts[0][moves & 63] | parts[1][moves >> 6 & 63] | parts[2][moves >> 12 & 63];
  }

  int corner_order(const Cubies& cube) const {
    uint64_t packed = eight_bytes(cube.corners);
    packed = (packed | packed >> 5) & 0x003f003f003f003f;
    packed |= packed >> 10;
    return rank_of_first_four[packed & 4095] + rank_of_last_four[packed >> 32 & 4095];
  }

  uint32_t folding(const Cubies& cube) const { return corner_symmetries[corner_order(cube)]; }

  // Byte i holds edge i, corner i and, below 4, slice edge i.
  template <class Ops>
  uint64_t key(const Cubies& cube, int symmetry) const {
    const Cubies image =
        Ops::permute(Ops::permute(inverse_symmetries[symmetry], cube), symmetries[symmetry]);
    const uint64_t slice = eight_bytes(image.edges, 8) & 0x03030303;
    return eight_bytes(image.edges) | eight_bytes(image.corners) << 3 | slice << 6;
  }

  static Cubies cube_of(uint64_t key);

 private:
  static uint64_t eight_bytes(const std::array<uint8_t, 16>& pieces, int from = 0) {
    uint64_t bytes;
    std::memcpy(&bytes, &pieces[from], 8);
    return bytes;
  }

  void fill_moves(const unshuffle_two_phase_build& request);
  void fill_phase1_symmetry();
  void fill_phase2_symmetry();
  int move_equal_to(const Cubies& cube) const;
};

static_assert(sizeof(Coordinates) <= UNSHUFFLE_COORDINATES_BYTES);
static_assert(std::endian::native == std::endian::little);

}  // namespace unshuffle::cube
