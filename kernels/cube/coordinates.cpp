#include "cube/coordinates.h"

#include <algorithm>

namespace unshuffle::cube {
namespace {

// A bit for each symmetry whose conjugate is the least.
uint16_t minimising_symmetries(const std::array<int, kSymmetries>& conjugates) {
  const int least = std::ranges::min(conjugates);
  uint16_t symmetries = 0;
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    symmetries |= (conjugates[symmetry] == least) << symmetry;
  }
  return symmetries;
}

}  // namespace

Coset Coset::of(const CubieCube& cube) {
  unsigned twist = 0, flip = 0, places = 0;
  for (int place = 6; place >= 0; --place) twist = 3 * twist + (cube.corners[place] >> 4);
  for (int place = 0; place < 12; ++place) {
    flip |= (cube.edges[place] >> 4) << place;
    places |= (cube.edges[place] >> 3 & 1) << place;
  }
  return {uint16_t(twist), uint16_t(flip % kFlips), kSliceRanks.number[places]};
}

CubieCube Coset::representative() const {
  CubieCube cube = CubieCube::solved();
  int twists = 0;
  for (int place = 0, rest = twist; place < 7; ++place, rest /= 3) {
    cube.corners[place] |= rest % 3 << 4;
    twists += rest % 3;
  }
  cube.corners[7] |= 2 * twists % 3 << 4;
  const unsigned flips = flip | (std::popcount(flip) & 1) << 11;
  for (int place = 0, outer = 0, inner = 8; place < 12; ++place) {
    const int edge = kSliceRanks.places[slice] >> place & 1 ? inner++ : outer++;
    cube.edges[place] = edge | (flips >> place & 1) << 4;
  }
  return cube;
}

CubieCube Coordinates::cube_of(uint64_t key) {
  CubieCube cube = CubieCube::solved();
  for (int place = 0; place < 8; ++place, key >>= 8) {
    cube.edges[place] = key & 7;
    cube.corners[place] = key >> 3 & 7;
    if (place < 4) cube.edges[8 + place] = 8 + (key >> 6 & 3);
  }
  return cube;
}

void Coordinates::fill(const unshuffle_two_phase_build& request) {
  fill_moves(request);
  fill_phase1_symmetry();
  fill_phase2_symmetry();
}

CubieCube Coordinates::conjugate(const CubieCube& cube, int symmetry) const {
  const CubieCube conjugated = symmetry_cubes[symmetry].inverse() * cube * symmetry_cubes[symmetry];
  return symmetry < kSymmetries / 2 ? conjugated : conjugated.with_twists_reversed();
}

int Coordinates::move_equal_to(const CubieCube& cube) const {
  return (std::ranges::find(moves, cube) - moves) % kMoves;
}

void Coordinates::fill_moves(const unshuffle_two_phase_build& request) {
  urf_rotation = CubieCube::from(request.urf_rotation);
  std::ranges::transform(request.moves, moves, CubieCube::from);
  std::ranges::transform(request.symmetries, symmetry_cubes, CubieCube::from);
  for (int move = 0; move < kMoves; ++move) {
    permutations[move] = moves[move].without_orientation();
    urf_conjugate[move] = move_equal_to(urf_rotation * moves[move] * urf_rotation.inverse());
    for (uint16_t number = 0; number < kTwists; ++number) {
      const Coset before = {number, uint16_t(number % kFlips), uint16_t(number % kSlices)};
      const Coset after = Coset::of(before.representative() * moves[move]);
      twist_move[before.twist][move] = after.twist;
      flip_move[before.flip][move] = after.flip;
      slice_move[before.slice][move] = after.slice;
    }
  }
}

void Coordinates::fill_phase1_symmetry() {
  const auto conjugated = [&](Coset coset, int symmetry) {
    return Coset::of(conjugate(coset.representative(), symmetry));
  };
  for (uint16_t twist = 0, classes = 0; twist < kTwists; ++twist) {
    std::array<int, kSymmetries> conjugates;
    for (int each = 0; each < kSymmetries; ++each)
      conjugates[each] = conjugated({twist, 0, 0}, each).twist;
    const int least = std::ranges::min(conjugates);
    if (least == twist && classes < kTwistClasses) {
      twist_class[twist].number = classes;
      twist_representative[classes++] = twist;
    }
    twist_class[twist] = {twist_class[least].number, minimising_symmetries(conjugates)};
  }
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    for (uint16_t flip = 0; flip < kFlips; ++flip) {
      flip_conjugate[symmetry][flip] = conjugated({0, flip, 0}, symmetry).flip;
    }
    for (uint16_t slice = 0; slice < kSlices; ++slice) {
      const Coset turned = conjugated({0, 0, slice}, symmetry);
      slice_conjugate[symmetry][slice] = turned.slice * kFlips + turned.flip;
    }
    for (int move = 0; move < kMoves; ++move) {
      const int turned = move_equal_to(conjugate(moves[move], symmetry));
      for (int six = 0; six < 64; ++six) {
        unconjugated_moves[symmetry][turned / 6][six] |= (six >> turned % 6 & 1) << move;
      }
    }
  }
}

void Coordinates::fill_phase2_symmetry() {
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    symmetries[symmetry] = symmetry_cubes[symmetry].without_orientation();
    inverse_symmetries[symmetry] = symmetries[symmetry].inverse();
  }
  // In lexicographic order, the first four corners fix rank / 24 and the last four the remainder.
  CubieCube cube = CubieCube::solved();
  const auto next_corners = [&] { std::next_permutation(&cube.corners[0], &cube.corners[8]); };
  for (int rank = 0; rank < kCornerPermutations; ++rank, next_corners()) {
    int packed = 0;
    for (int place = 0; place < 8; ++place) packed |= cube.corners[place] << 3 * place;
    rank_of_first_four[packed & 4095] = rank - rank % 24;
    rank_of_last_four[packed >> 12] = rank % 24;
  }
  for (int rank = 0; rank < kCornerPermutations; ++rank, next_corners()) {
    std::array<int, kSymmetries> conjugates;
    for (int each = 0; each < kSymmetries; ++each) {
      const CubieCube half = Portable::permute(inverse_symmetries[each], cube);
      conjugates[each] = corner_permutation(Portable::permute(half, symmetries[each]));
    }
    corner_symmetries[rank] = minimising_symmetries(conjugates);
  }
}

}  // namespace unshuffle::cube

using namespace unshuffle::cube;

void unshuffle_coset_of(const unshuffle_cube* cube, int32_t coset[3]) {
  const Coset found = Coset::of(CubieCube::from(*cube));
  coset[0] = found.twist, coset[1] = found.flip, coset[2] = found.slice;
}

void unshuffle_cube_in(const int32_t coset[3], unshuffle_cube* cube) {
  const auto within = [](uint32_t number, int count) { return uint16_t(number % count); };
  const CubieCube found =
      Coset{within(coset[0], kTwists), within(coset[1], kFlips), within(coset[2], kSlices)}
          .representative();
  std::memcpy(cube->corners, found.corners.data(), sizeof cube->corners);
  std::memcpy(cube->edges, found.edges.data(), sizeof cube->edges);
}
