// Valuer: how far from solved a board looks, and how each move changes that.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "api.h"
#include "tiles/beam_grid.h"

namespace unshuffle::sliding {

// A board is an array of homes: for each cell, the goal cell of what is in it.
using Home = uint8_t;

class Valuer {
 public:
  static constexpr int kMostCells = UNSHUFFLE_BEAM_SIDE * UNSHUFFLE_BEAM_SIDE;
  static constexpr int kHeadings = UNSHUFFLE_BEAM_HEADINGS;

  // What is known of a slide once its tile is known.
  struct Tile {
    int32_t change;  // all of the change in value that no other tile has a part in
    uint32_t hash_change;
    uint8_t heading_before, heading_after;
    int8_t distance_change;
    int8_t conflict_sign;  // 1 if it enters its home line, -1 if it leaves it
  };

  // One move from one place of the blank: a tile goes from `from` into the blank.
  struct Slide {
    int from = kOutside;
    std::vector<Tile> tiles;  // [home]
    // The lines across the move: the one left and the one entered.
    std::array<int, 2> line_start;
    int line_step, line_length, place_in_line;
    const uint8_t* line_of;  // [cell]
  };

  // One place of the blank, with the five by five cells around it.
  struct Place {
    std::array<Slide, kMoves> slides;
    uint8_t cells[5][5];                 // any will do for one outside the board
    uint8_t headings[5][5][kMostCells];  // [home] of the tile there
  };

  static bool accepts(const unshuffle_beam_costs& costs);
  Valuer(Grid grid, const unshuffle_beam_costs& costs);

  int value(const Home* board, int blank) const;
  int distance(const Home* board, int blank) const;
  uint32_t hash(const Home* board, int blank) const;

  const Place& place(int blank) const { return places_[blank]; }

  // The move is a constant so that the loop unrolls into loads from fixed offsets.
  template <Move move>
  [[gnu::always_inline]] int change(const Place& place, const Home* board) const {
    const Slide& slide = place.slides[move];
    const Home home = board[slide.from];
    const Tile& tile = slide.tiles[home];
    const auto heading_at = [&](int dx, int dy) {
      return place.headings[2 + dy][2 + dx][board[place.cells[2 + dy][2 + dx]]];
    };
    int sum = tile.change;
#pragma GCC unroll 8
    for (int way = 0; way < kWays; ++way) {
      const auto [dx, dy] = kAround[way];
      if (dx != across(move) || dy != down(move)) {
        sum += over_blank_[tile.heading_after][way][heading_at(dx, dy)];
      }
      if (dx != -across(move) || dy != -down(move)) {
        sum -=
            over_blank_[tile.heading_before][way][heading_at(across(move) + dx, down(move) + dy)];
      }
    }
    if (tile.conflict_sign) {
      const Home* line = board + slide.line_start[tile.conflict_sign > 0];
      sum += tile.conflict_sign * conflict_ * conflicts(slide, line, home);
    }
    return sum;
  }

 private:
  // The ways to a cell's neighbours: those of unshuffle_beam_costs, then their opposites.
  static constexpr int kWays = 8;
  static constexpr std::array<int, 2> kAround[kWays] = {{1, 0},  {0, 1},  {1, 1},   {-1, 1},
                                                        {-1, 0}, {0, -1}, {-1, -1}, {1, -1}};

  // The tiles of `line` that are at home in it, and on the wrong side of the tile bound for `home`.
  static int conflicts(const Slide& slide, const Home* line, Home home) {
    const int own = slide.line_of[home];
    int count = 0;
    for (int place = 0; place < slide.place_in_line; ++place, line += slide.line_step) {
      count += (slide.line_of[*line] == own) & (*line > home);
    }
    for (int place = slide.place_in_line + 1; place < slide.line_length; ++place) {
      line += slide.line_step;
      count += (slide.line_of[*line] == own) & (*line < home);
    }
    return count;
  }

  int heading(int cell, int home) const;
  int away(int cell, int home) const;
  Slide make_slide(int blank, int move) const;

  Grid grid_;
  int conflict_;
  std::vector<int> away_;
  std::vector<uint8_t> column_of_, row_of_;
  // [a cell's heading][way][the neighbour's heading]: the pair's cost, and the same less its cost
  // with the blank in that cell.
  int16_t pairs_[kHeadings][kWays][kHeadings], over_blank_[kHeadings][kWays][kHeadings];
  std::vector<Place> places_;
};

}  // namespace unshuffle::sliding
