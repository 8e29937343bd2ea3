// For test_evaluator.py. No kernel gives out a value, so this reaches the evaluator itself.
#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

// Included, and not linked, so that the test compiles one file.
#include "tiles/beam_evaluator.cpp"
#include "tiles/beam_order.cpp"

using namespace unshuffle::tiles::suboptimal;

// Makes random moves and exchanges. Counts those whose update differs from a fresh evaluation.
extern "C" int wrong_updates(int width, int height, int wildcards,
                             const unshuffle_beam_costs* costs) {
  const Grid grid{width, height};
  std::mt19937 random;
  std::vector<Home> homes(grid.cells());
  std::iota(homes.begin(), homes.end(), 0);
  std::shuffle(homes.begin(), homes.end(), random);
  Home* board = homes.data();
  std::fill_n(board + 1, wildcards, board[1]);
  const Evaluator evaluator(grid, *costs, wildcards ? board[1] : kOutside);
  constexpr std::array changes = {&Evaluator::change<kUp>, &Evaluator::change<kDown>,
                                  &Evaluator::change<kLeft>, &Evaluator::change<kRight>};
  int wrong = 0;
  for (int step = 0, blank = 0; step < 300; ++step) {
    const int move = random() % kMoves, first = random() % grid.cells();
    const Evaluator::BlankCell& around = evaluator.blank_cell(blank);
    const Evaluator::Slide& slide = around.slides[move];
    if (slide.from == kOutside) continue;
    const Evaluator::TileEffect& tile = slide.tiles[board[slide.from]];
    int value = evaluator.value(board, blank) + (evaluator.*changes[move])(around, board);
    const int distance = evaluator.distance(board, blank) + tile.distance_change;
    const uint32_t hash = evaluator.hash(board, blank) ^ tile.hash_change;
    std::swap(board[blank], board[slide.from]);
    const int second = std::exchange(blank, slide.from);
    wrong += distance != evaluator.distance(board, blank) || hash != evaluator.hash(board, blank);
    if (first != blank) value += evaluator.exchange(board, blank, first, second);
    wrong += value != evaluator.value(board, blank);
  }
  return wrong;
}
