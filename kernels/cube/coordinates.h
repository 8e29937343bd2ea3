// Kociemba's coordinates, with their move tables and symmetry tables.
//
// Phase 1 brings a cube into the subgroup H = <U, D, R2, F2, L2, B2>, and phase 2 solves it there.
#pragma once

#include <bit>
#include <type_traits>

#include "cube/cubies.h"
#include "cube/operations.h"

namespace unshuffle::cube {

constexpr int kTwists = 2187, kFlips = 2048, kSlices = 495, kCornerPermutations = 40320;
constexpr int kSymmetries = 16, kTwistClasses = 168;
constexpr MoveSet kPhase2Moves = 0b010'010'111'010'010'111;

// Calls visit(bit) for each bit that is set.
template <class Bits, class Visit>
inline void for_each_bit(Bits set, Visit visit) {
  for (std::make_unsigned_t<Bits> bits = set; bits; bits &= bits - 1) visit(std::countr_zero(bits));
}

// The UD-slice coordinate: ranks the sets of four edge places among twelve. The E slice is 0.
struct SliceRanks {
  uint16_t places[kSlices] = {}, number[4096] = {};
  constexpr SliceRanks() {
    int count = 0;
    for (unsigned set = 4095; set > 0; --set) {
      if (std::popcount(set) == 4) number[set] = count, places[count++] = set;
    }
  }
};
inline constexpr SliceRanks kSliceRanks;

// The phase 1 coordinates of a cube, which identify its coset of H. All are zero in H itself.
struct Coset {
  uint16_t twist;  // of the first seven corners, in base 3
  uint16_t flip;   // of the first eleven edges, in base 2
  uint16_t slice;  // which four places hold the edges of the E slice

  static Coset of(const CubieCube& cube);
  CubieCube representative() const;
  bool is_subgroup() const { return (twist | flip | slice) == 0; }
};

// The move and symmetry tables, stored at the start of a two-phase table.
//
// Both phases reduce positions by the 16 symmetries that keep the U-D axis: a cube is conjugated so
// that its corner coordinate is the least in its class. Where several symmetries do that, the
// pruning tables hold every result, so that a search may take the first.
struct Coordinates {
  CubieCube moves[kMoves], urf_rotation, symmetry_cubes[kSymmetries];
  uint8_t urf_conjugate[kMoves];  // each move, conjugated by urf_rotation

  // Phase 1
  uint16_t twist_move[kTwists][kMoves], flip_move[kFlips][kMoves], slice_move[kSlices][kMoves];
  // The sym-coordinate of a twist: its class, and a bit for each symmetry that takes it to the
  // representative of that class.
  struct {
    uint16_t number, symmetries;
  } twist_class[kTwists];
  uint16_t twist_representative[kTwistClasses];
  uint16_t flip_conjugate[kSymmetries][kFlips];
  // Holds slice * kFlips + flips. Conjugating by a quarter rotation flips the edges that are out of
  // their slice, so those flips are XORed with flip_conjugate.
  uint32_t slice_conjugate[kSymmetries][kSlices];
  MoveSet unconjugated_moves[kSymmetries][3][64];  // six moves at a time

  // Phase 2, with no orientation
  CubieCube permutations[kMoves], symmetries[kSymmetries], inverse_symmetries[kSymmetries];
  uint16_t rank_of_first_four[4096];
  uint8_t rank_of_last_four[4096];
  uint16_t corner_symmetries[kCornerPermutations];

  void fill(const unshuffle_two_phase_build& request);

  // S^-1 * cube * S, for the symmetry S.
  CubieCube conjugate(const CubieCube& cube, int symmetry) const;

  Coset after(Coset coset, int move) const {
    return {twist_move[coset.twist][move], flip_move[coset.flip][move],
            slice_move[coset.slice][move]};
  }

  // A bit for each symmetry that takes the twist to the representative of its class.
  uint32_t reducing_symmetries(Coset coset) const { return twist_class[coset.twist].symmetries; }

  // The phase 1 key of the conjugated coset. From 1 to 168 * 495 * 2048, so 28 bits and never zero.
  uint32_t key(Coset coset, int symmetry) const {
    const uint32_t edges =
        slice_conjugate[symmetry][coset.slice] ^ flip_conjugate[symmetry][coset.flip];
    return 1 + twist_class[coset.twist].number * uint32_t(kSlices * kFlips) + edges;
  }

  Coset coset_of(uint32_t key) const {
    const uint32_t row = (key - 1) / kFlips;
    return {twist_representative[row / kSlices], uint16_t((key - 1) % kFlips),
            uint16_t(row % kSlices)};
  }

  // Maps moves of the conjugated cube back to moves of the cube itself.
  MoveSet unconjugate(MoveSet moves, int symmetry) const {
    const auto& parts = unconjugated_moves[symmetry];
    return parts[0][moves & 63] | parts[1][moves >> 6 & 63] | parts[2][moves >> 12 & 63];
  }

  // The corner permutation coordinate: its lexicographic rank, below 8!.
  int corner_permutation(const CubieCube& cube) const {
    uint64_t packed = eight_bytes(cube.corners);
    packed = (packed | packed >> 5) & 0x003f003f003f003f;
    packed |= packed >> 10;
    return rank_of_first_four[packed & 4095] + rank_of_last_four[packed >> 32 & 4095];
  }

  uint32_t reducing_symmetries(const CubieCube& cube) const {
    return corner_symmetries[corner_permutation(cube)];
  }

  // The phase 2 key of the conjugate. Byte i holds edge i, corner i and, below 4, slice edge i.
  template <class Ops>
  uint64_t key(const CubieCube& cube, int symmetry) const {
    const CubieCube conjugated =
        Ops::permute(Ops::permute(inverse_symmetries[symmetry], cube), symmetries[symmetry]);
    const uint64_t slice = eight_bytes(conjugated.edges, 8) & 0x03030303;
    return eight_bytes(conjugated.edges) | eight_bytes(conjugated.corners) << 3 | slice << 6;
  }

  static CubieCube cube_of(uint64_t key);

 private:
  static uint64_t eight_bytes(const std::array<uint8_t, 16>& pieces, int from = 0) {
    uint64_t bytes;
    std::memcpy(&bytes, &pieces[from], 8);
    return bytes;
  }

  void fill_moves(const unshuffle_two_phase_build& request);
  void fill_phase1_symmetry();
  void fill_phase2_symmetry();
  int move_equal_to(const CubieCube& cube) const;
};

static_assert(sizeof(Coordinates) <= UNSHUFFLE_COORDINATES_BYTES);
static_assert(std::endian::native == std::endian::little);

}  // namespace unshuffle::cube
