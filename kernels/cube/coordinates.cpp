#include "cube/coordinates.h"

#include <algorithm>

namespace unshuffle::cube {
namespace {

// A bit for each symmetry whose image is the least.
uint16_t least_of(const std::array<int, kSymmetries>& images) {
  const int least = std::ranges::min(images);
  uint16_t symmetries = 0;
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    symmetries |= (images[symmetry] == least) << symmetry;
  }
  return symmetries;
}

}  // namespace

Coset Coset::of(const Cubies& cube) {
  unsigned twist = 0, flip = 0, places = 0;
  for (int place = 6; place >= 0; --place) twist = 3 * twist + (cube.corners[place] >> 4);
  for (int place = 0; place < 12; ++place) {
    flip |= (cube.edges[place] >> 4) << place;
    places |= (cube.edges[place] >> 3 & 1) << place;
  }
  return {uint16_t(twist), uint16_t(flip % kFlips), kSliceNumbers.number[places]};
}

Cubies Coset::example() const {
  Cubies cube = Cubies::solved();
  int twists = 0;
  for (int place = 0, rest = twist; place < 7; ++place, rest /= 3) {
    cube.corners[place] |= rest % 3 << 4;
    twists += rest % 3;
  }
  cube.corners[7] |= 2 * twists % 3 << 4;
  const unsigned flips = flip | (std::popcount(flip) & 1) << 11;
  for (int place = 0, outer = 0, inner = 8; place < 12; ++place) {
    const int edge = kSliceNumbers.places[slice] >> place & 1 ? inner++ : outer++;
    cube.edges[place] = edge | (flips >> place & 1) << 4;
  }
  return cube;
}

Cubies Coordinates::cube_of(uint64_t key) {
  Cubies cube = Cubies::solved();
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

Cubies Coordinates::image_of(const Cubies& cube, int symmetry) const {
  const Cubies image = turns[symmetry].inverse() * cube * turns[symmetry];
  return symmetry < kSymmetries / 2 ? image : image.with_twists_reversed();
}

int Coordinates::move_equal_to(const Cubies& cube) const {
  return (std::ranges::find(moves, cube) - moves) % kMoves;
}

void Coordinates::fill_moves(const unshuffle_two_phase_build& request) {
  next_axis = Cubies::from(request.next_axis);
  std::ranges::transform(request.moves, moves, Cubies::from);
  std::ranges::transform(request.symmetries, turns, Cubies::from);
  for (int move = 0; move < kMoves; ++move) {
    permutations[move] = moves[move].without_orientation();
    move_from_next_axis[move] = move_equal_to(next_axis * moves[move] * next_axis.inverse());
    for (uint16_t number = 0; number < kTwists; ++number) {
      const Coset before = {number, uint16_t(number % kFlips), uint16_t(number % kSlices)};
      const Coset after = Coset::of(before.example() * moves[move]);
      twist_after[before.twist][move] = after.twist;
      flip_after[before.flip][move] = after.flip;
      slice_after[before.slice][move] = after.slice;
    }
  }
}

void Coordinates::fill_phase1_symmetry() {
  const auto image = [&](Coset coset, int symmetry) {
    return Coset::of(image_of(coset.example(), symmetry));
  };
  for (uint16_t twist = 0, classes = 0; twist < kTwists; ++twist) {
    std::array<int, kSymmetries> images;
    for (int each = 0; each < kSymmetries; ++each) images[each] = image({twist, 0, 0}, each).twist;
    const int least = std::ranges::min(images);
    if (least == twist && classes < kTwistClasses) {
      twist_class[twist].number = classes;
      least_twist[classes++] = twist;
    }
    twist_class[twist] = {twist_class[least].number, least_of(images)};
  }
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    for (uint16_t flip = 0; flip < kFlips; ++flip) {
      flip_image[symmetry][flip] = image({0, flip, 0}, symmetry).flip;
    }
    for (uint16_t slice = 0; slice < kSlices; ++slice) {
      const Coset turned = image({0, 0, slice}, symmetry);
      slice_image[symmetry][slice] = turned.slice * kFlips + turned.flip;
    }
    for (int move = 0; move < kMoves; ++move) {
      const int turned = move_equal_to(image_of(moves[move], symmetry));
      for (int six = 0; six < 64; ++six) {
        moves_unfolded[symmetry][turned / 6][six] |= (six >> turned % 6 & 1) << move;
      }
    }
  }
}

void Coordinates::fill_phase2_symmetry() {
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    symmetries[symmetry] = turns[symmetry].without_orientation();
    inverse_symmetries[symmetry] = symmetries[symmetry].inverse();
  }
  // In dictionary order, the first four corners fix rank / 24 and the last four the remainder.
  Cubies cube = Cubies::solved();
  const auto next_order = [&] { std::next_permutation(&cube.corners[0], &cube.corners[8]); };
  for (int rank = 0; rank < kCornerOrders; ++rank, next_order()) {
    int packed = 0;
    for (int place = 0; place < 8; ++place) packed |= cube.corners[place] << 3 * place;
    rank_of_first_four[packed & 4095] = rank - rank % 24;
    rank_of_last_four[packed >> 12] = rank % 24;
  }
  for (int rank = 0; rank < kCornerOrders; ++rank, next_order()) {
    std::array<int, kSymmetries> images;
    for (int each = 0; each < kSymmetries; ++each) {
      const Cubies half = Portable::permute(inverse_symmetries[each], cube);
      images[each] = corner_order(Portable::permute(half, symmetries[each]));
    }
    corner_symmetries[rank] = least_of(images);
  }
}

}  // namespace unshuffle::cube

using namespace unshuffle::cube;

void unshuffle_coset_of(const unshuffle_cube* cube, int32_t coset[3]) {
  const Coset found = Coset::of(Cubies::from(*cube));
  coset[0] = found.twist, coset[1] = found.flip, coset[2] = found.slice;
}

void unshuffle_cube_in(const int32_t coset[3], unshuffle_cube* cube) {
  const auto within = [](uint32_t number, int count) { return uint16_t(number % count); };
  const Cubies found =
      Coset{within(coset[0], kTwists), within(coset[1], kFlips), within(coset[2], kSlices)}
          .example();
  std::memcpy(cube->corners, found.corners.data(), sizeof cube->corners);
  std::memcpy(cube->edges, found.edges.data(), sizeof cube->edges);
}
