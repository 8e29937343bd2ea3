// Grid: the geometry of a board whose cells are numbered row by row.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace unshuffle::tiles::suboptimal {

// A board is an array of homes: for each cell, the goal cell of what is in it.
using Home = uint8_t;

enum Move { kUp, kDown, kLeft, kRight, kMoves };
constexpr int kOutside = -1;

constexpr int opposite(int move) { return move ^ 1; }
constexpr int across(int move) { return (move == kRight) - (move == kLeft); }
constexpr int down(int move) { return (move == kDown) - (move == kUp); }

// Numbers the offsets within `reach`, row by row.
constexpr int clamped_index(int dx, int dy, int reach) {
  return (std::clamp(dy, -reach, reach) + reach) * (2 * reach + 1) + std::clamp(dx, -reach, reach) +
         reach;
}

struct Grid {
  int width, height;

  int cells() const { return width * height; }
  int x(int cell) const { return cell % width; }
  int y(int cell) const { return cell / width; }
  bool holds(int cell) const { return 0 <= cell && cell < cells(); }
  int distance(int a, int b) const { return std::abs(x(a) - x(b)) + std::abs(y(a) - y(b)); }

  int shifted(int cell, int dx, int dy) const {
    const int column = x(cell) + dx, row = y(cell) + dy;
    const bool inside = 0 <= column && column < width && 0 <= row && row < height;
    return inside ? row * width + column : kOutside;
  }

  int neighbour(int cell, int move) const { return shifted(cell, across(move), down(move)); }
};

}  // namespace unshuffle::tiles::suboptimal
