/* Targets for the sliding tree puzzle: where its tiles could stand so as to form a tree.
 *
 * Cells are numbered row by row. A tile's bits are its lines: 1 left, 2 up, 4 right, 8 down.
 * Both searches anneal, for `steps` steps or for `seconds`, whichever ends first.
 */
#pragma once

#include "api.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  int32_t size;         /* 3 to 16 */
  const int32_t* tiles; /* [cell], with one 0 for the blank */
  int64_t steps;
  double seconds;
  double hot, cold; /* the first and the last temperature */
  uint64_t seed;
} unshuffle_annealing;

typedef struct {
  unshuffle_annealing annealing;
  const int32_t* away; /* [|dy|][|dx|], 16 by 16: the cost, up to 30,000, of moving a tile so far */
  double valid_share;  /* the share of steps that should have the right count of every tile */
  double dearest;      /* the most that one wrong count may cost, in temperatures */
  double drift;        /* how fast a lasting surplus or shortage grows dearer */
  double allowance;    /* the most that a step is thought to save in matching, in temperatures */
  double mending_fine; /* for a wrong count, in temperatures, while the last tree is mended */
  int32_t mending_steps; /* the most to take after the annealing, if it found no tree */
  int32_t keep;          /* targets from each thread */
  int32_t threads;       /* each anneals on its own */
} unshuffle_targets_request;

/* Finds spanning trees that the tiles can form by moving only a little. An answer is the number of
 * tiles that don't fit the tree, the cost, then for each cell the goal of its tile; these goals can
 * be reached by sliding. A thread that finds no such tree gives its nearest miss. */
UNSHUFFLE_API unshuffle_job* unshuffle_tree_targets(const unshuffle_targets_request* request);

/* Swaps tiles to make the largest tree as large as it can. The one answer is the tiles. */
UNSHUFFLE_API unshuffle_job* unshuffle_tree_largest(const unshuffle_annealing* request);

#ifdef __cplusplus
}
#endif
