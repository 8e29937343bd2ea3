// Moves as a robot makes them. An axis move turns one face, or two opposite faces at once.
// A metric gives each a cost, and the steps of a search are those that cost 1.
#pragma once

#include <algorithm>

#include "cube/coordinates.h"

namespace unshuffle::cube {

// An axis move is 16 * axis + 4 * quarters of U, R or F + quarters of the opposite face.
constexpr int kAxisMoves = 48, kNoMove = kAxisMoves;
using AxisMoveSet = uint64_t;

constexpr int axis_of(int move) { return move / 16; }
constexpr int no_turn_on_axis_of(int move) { return move & 48; }
constexpr int quarters_of(int move, int side) { return move >> (side ? 0 : 2) & 3; }
constexpr bool contains(AxisMoveSet moves, int move) { return moves >> move & 1; }

// Two moves of one axis as one.
constexpr int sum_of(int move, int other) {
  return no_turn_on_axis_of(move) | (((move & 12) + (other & 12)) & 12) | ((move + other) & 3);
}

constexpr int axis_move_of(int face_move) {
  const int face = face_of(face_move), quarters = face_move % 3 + 1;
  return 16 * (face % 3) + (face < 3 ? 4 * quarters : quarters);
}

// Calls visit(face move) for the one or two faces that an axis move turns.
template <class Visit>
constexpr void for_each_face_move(int move, Visit visit) {
  for (const int side : {0, 1}) {
    if (const int quarters = quarters_of(move, side)) {
      visit(3 * (axis_of(move) + 3 * side) + quarters - 1);
    }
  }
}

// The axis moves that are made of these face moves alone.
constexpr AxisMoveSet axis_moves_of(MoveSet face_moves) {
  AxisMoveSet moves = 0;
  for (int move = 0; move < kAxisMoves; ++move) {
    bool is_allowed = move % 16;
    for_each_face_move(move, [&](int each) { is_allowed &= face_moves >> each & 1; });
    moves |= AxisMoveSet(is_allowed) << move;
  }
  return moves;
}

constexpr AxisMoveSet kEveryAxisMove = axis_moves_of(kAllMoves);
constexpr AxisMoveSet kAxisMovesInH = axis_moves_of(kPhase2Moves);
// Clockwise quarter turns of R, L, F and B. Any other move out of H is one of these, and a half
// turn on its axis.
constexpr AxisMoveSet kMovesOutOfH = axis_moves_of(0b001'001'000'001'001'000);
// To add to an axis move: no turn, or a half turn of either face or of both.
constexpr int kHalfTurns[] = {0, 2, 8, 10};

constexpr AxisMoveSet off_the_axis_of(int move) {
  return kEveryAxisMove & ~(AxisMoveSet(0xffff) << 16 * axis_of(move));
}

// What each axis move costs in one metric, and does to a cube.
struct AxisMoves {
  uint8_t costs[kAxisMoves] = {};
  AxisMoveSet steps = 0;
  // The steps that may follow a move in a canonical sequence, which builds each axis move from
  // steps in just one way. Entry kNoMove is for the start.
  AxisMoveSet successors[kAxisMoves + 1];
  CubieCube cubes[kAxisMoves], permutations[kAxisMoves];
  // Each move of a cube as a move of its conjugate, and the reverse.
  uint8_t conjugate[kSymmetries][kAxisMoves] = {}, unconjugate[kSymmetries][kAxisMoves] = {};

  static bool accepts(const unshuffle_metric& metric) {
    const auto is_cost = [](int cost) { return cost >= 1 && cost <= 4; };
    return std::all_of(metric.costs + 1, metric.costs + 16, is_cost);
  }

  AxisMoves(const Coordinates& coordinates, const unshuffle_metric& metric)
      : coordinates_(coordinates) {
    for_each_bit(kEveryAxisMove, [&](int move) {
      costs[move] = metric.costs[move % 16];
      steps |= AxisMoveSet(costs[move] == 1) << move;
    });
    for (int move = 0; move <= kAxisMoves; ++move) successors[move] = steps & off_the_axis_of(move);
    for (int move = 0; move < kAxisMoves; ++move) {
      cubes[move] = CubieCube::solved();
      for_each_face_move(move,
                         [&](int each) { cubes[move] = cubes[move] * coordinates.moves[each]; });
      permutations[move] = cubes[move].without_orientation();
    }
    for_each_bit(kEveryAxisMove, [&](int move) {
      if (const int step = last_part_of(move, steps)) {
        successors[sum_of(move, inverse(step))] |= AxisMoveSet(1) << step;
      }
      for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        uint8_t& original = unconjugate[symmetry][move];
        for_each_face_move(move, [&](int each) {
          original |= axis_move_of(std::countr_zero(coordinates.unconjugate(1 << each, symmetry)));
        });
        conjugate[symmetry][original] = move;
      }
    });
  }

  static constexpr int inverse(int move) { return sum_of(move, sum_of(move, move)); }

  Coset after(Coset coset, int move) const {
    for_each_face_move(move, [&](int each) { coset = coordinates_.after(coset, each); });
    return coset;
  }

  // One of `parts` that ends `move` at no extra cost, and turns no other face; or else 0.
  int last_part_of(int move, AxisMoveSet parts) const {
    const int first = no_turn_on_axis_of(move);
    for (int part = first; part < first + 16; ++part) {
      const int rest = sum_of(move, inverse(part));
      const bool strays = (quarters_of(part, 0) && !quarters_of(move, 0)) ||
                          (quarters_of(part, 1) && !quarters_of(move, 1));
      if (contains(parts, part) && part != move && !strays &&
          costs[rest] + costs[part] == costs[move]) {
        return part;
      }
    }
    return 0;
  }

 private:
  const Coordinates& coordinates_;
};

// In a phase 1 entry of a metric's table: up to four steps that lead nearer to H, six bits each.
struct CloserSteps {
  static constexpr uint32_t kMoreThanFit = 0xffffff;

  // A list that overflows rules out no step.
  static uint32_t with(uint32_t listed, int step) {
    for (uint32_t rest = listed; rest; rest >>= 6) {
      if ((rest & 63) == uint32_t(step)) return listed;
    }
    return listed >> 18 ? kMoreThanFit : listed << 6 | step;
  }

  // As steps of the cube whose conjugate the entry is of.
  static AxisMoveSet unconjugated(uint32_t listed, const uint8_t (&unconjugate)[kAxisMoves]) {
    if (listed == kMoreThanFit) return kEveryAxisMove;
    AxisMoveSet steps = 0;
    for (; listed; listed >>= 6) steps |= AxisMoveSet(1) << unconjugate[(listed & 63) % kAxisMoves];
    return steps;
  }
};

}  // namespace unshuffle::cube
