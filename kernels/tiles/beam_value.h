// Valuer: how far from solved a board looks, and how one move changes that.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tiles/beam_api.h"
#include "tiles/beam_grid.h"

namespace unshuffle::sliding {

// A board is an array of homes: for each cell, the goal cell of what is in it.
using Home = uint8_t;

class Valuer {
 public:
  static constexpr int kMostOffsets = 8;

  // A cell that is paired with the one that a tile leaves or enters.
  struct Partner {
    int cell;
    const uint8_t* heading;  // [home] in that cell
    const int16_t* change;   // [the moving tile's heading][that cell's heading]
  };

  // What is known of a slide once its tile is known.
  struct Tile {
    int32_t change;  // all of the change in value that no other tile has a part in
    uint32_t hash_change;
    uint16_t row_before, row_after;  // in Partner::change
    int8_t distance_change;
    int8_t conflict_sign;  // 1 if it enters its home line, -1 if it leaves it
  };

  // One move from one place of the blank: a tile goes from `from` into the blank.
  struct Slide {
    int from = kOutside;
    std::vector<Tile> tiles;  // [home]
    std::vector<Partner> left, joined;
    // The lines across the move: the one left and the one entered.
    std::array<int, 2> line_start;
    int line_step, line_length, place_in_line;
    const uint8_t* line_of;  // [cell]
  };

  static bool accepts(const unshuffle_beam_costs& costs);
  Valuer(Grid grid, const unshuffle_beam_costs& costs);

  int value(const Home* board, int blank) const;
  int distance(const Home* board, int blank) const;
  uint32_t hash(const Home* board, int blank) const;

  const Slide& slide(int blank, int move) const { return slides_[blank * kMoves + move]; }

  int change(const Slide& slide, const Home* board) const {
    const Home home = board[slide.from];
    const Tile& tile = slide.tiles[home];
    int sum = tile.change;
    for (const Partner& p : slide.left) sum -= p.change[tile.row_before + p.heading[board[p.cell]]];
    for (const Partner& p : slide.joined)
      sum += p.change[tile.row_after + p.heading[board[p.cell]]];
    if (tile.conflict_sign) {
      const Home* line = board + slide.line_start[tile.conflict_sign > 0];
      sum += tile.conflict_sign * conflict_ * conflicts(slide, line, home);
    }
    return sum;
  }

 private:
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

  // An offset seen from one of its two ends.
  struct Pairing {
    int dx, dy;
    std::vector<int16_t> cost;        // [own heading][the other's heading]
    std::vector<int16_t> over_blank;  // the same, less the cost with the blank in this cell
  };

  int heading(int cell, int home) const { return headings_[cell * grid_.cells() + home]; }
  int away(int cell, int home) const;
  int alone(int cell, int home, int blank) const;
  std::vector<Partner> partners(int cell, int except) const;
  Slide make_slide(int blank, int move) const;

  Grid grid_;
  int conflict_;
  std::vector<int> away_;
  std::vector<uint8_t> column_of_, row_of_, headings_;
  std::vector<Pairing> pairings_;
  std::vector<Slide> slides_;
};

}  // namespace unshuffle::sliding
