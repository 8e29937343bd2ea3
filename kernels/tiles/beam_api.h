/* Short answers for sliding boards: the tile beam and direct placement.
 *
 * Cells are numbered row by row. A move is the way the blank travels: 0 up, 1 down, 2 left, 3
 * right.
 */
#pragma once

#include "api.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  UNSHUFFLE_BEAM_SIDE = 16, /* the longest side of a board in the beam */
  /* A tile's heading is (dy + REACH) * (2 * REACH + 1) + dx + REACH, where (dx, dy) is its way
   * home, cut off at REACH. The blank and the outside of the board have the last two headings. */
  UNSHUFFLE_BEAM_REACH = 2,
  UNSHUFFLE_BEAM_HEADINGS = (2 * UNSHUFFLE_BEAM_REACH + 1) * (2 * UNSHUFFLE_BEAM_REACH + 1) + 2
};

/* The value of a board is the sum of these costs, and lower is better. Each is within +-10,000,
 * or ten times that in `away`. */
typedef struct {
  const int32_t* away; /* [|dy|][|dx|], SIDE by SIDE: a tile that is this far from home */
  int32_t conflict;    /* two tiles in their home row or column, in the wrong order */
  /* [4][a cell's heading][its neighbour's]: to the right, below, below right and below left */
  const int32_t* pairs;
} unshuffle_beam_costs;

typedef struct {
  int32_t width, height, blank;
  int32_t start_count;
  const int32_t* starts; /* [start][cell]: the goal cell of what is in that cell */
  unshuffle_beam_costs costs;
  int32_t breadth; /* boards kept at each depth */
  double crowding; /* how many times its even share of them one place of the blank may hold */
  int32_t longest; /* the most moves that an answer may have */
  double seconds;  /* if above 0, the beam narrows so as to reach `longest` in this time */
  int32_t rivals;  /* for tuning: how many boards of the beam to show at every eighth depth */
  int32_t threads;
} unshuffle_beam_request;

/* Solves whichever start it can solve soonest, or comes as near as it can. The one answer is the
 * start's index, the Manhattan distance that is left, then the moves. Any rivals come before it,
 * each as its depth, its blank, then its cells. */
UNSHUFFLE_API unshuffle_job* unshuffle_beam(const unshuffle_beam_request* request);

typedef struct {
  int32_t width, height, blank; /* sides of 2 to 100 */
  const int32_t* tiles;         /* [cell]: what is there; like tiles have the same number */
  const int32_t* wanted;        /* [cell]: what should be there */
  int32_t line_count;
  const int32_t* lines; /* [line][first cell, step to the next, cells]: in the order of filling */
  int32_t together;     /* tiles to bring at once, 1 to 3 */
  int32_t patience;     /* boards that one search may visit before fewer tiles are brought */
} unshuffle_placement_request;

/* Fills each line with its wanted tiles and never disturbs it again. Each line should be an edge
 * of the rectangle that is still free, and leave at least 2x2 of it. The one answer is the moves
 * as letters of "UDLR"; there is none if a line can't be filled. */
UNSHUFFLE_API unshuffle_job* unshuffle_placement(const unshuffle_placement_request* request);

#ifdef __cplusplus
}
#endif
