/* Shortest answers for sliding tiles. docs/tiles.md explains the method.
 *
 * A board has sides of 2 or more and at most 25 cells, numbered row by row. A set of cells is a
 * word with one bit for each.
 */
#pragma once

#include "api.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Indexes: where a group of `tiles` tiles is found in a pattern table ---- */

typedef struct unshuffle_tiles_index unshuffle_tiles_index;

/* Up to 8 tiles on 16 cells, and up to 7 on more. NULL otherwise, or if memory is short.
 * An index never changes, so any number of jobs may share it. It lasts as long as the process. */
UNSHUFFLE_API unshuffle_tiles_index* unshuffle_tiles_index_new(int32_t width, int32_t height,
                                                               int32_t tiles);

/* The bytes of one pattern table, or 0 if there can be no such index. */
UNSHUFFLE_API int64_t unshuffle_tiles_pattern_size(int32_t width, int32_t height, int32_t tiles);

/* ---- Pattern tables: how many moves of its own one group needs ---- */

typedef struct {
  const unshuffle_tiles_index* index;
  uint64_t* table; /* of unshuffle_tiles_pattern_size bytes */
  uint32_t homes;  /* the set of the group's goal cells */
  int32_t blank;   /* the blank's goal cell */
} unshuffle_tiles_pattern;

typedef struct {
  unshuffle_tiles_pattern pattern; /* with a zeroed table to fill */
  int32_t threads;
} unshuffle_tiles_pattern_request;

/* Its nodes are the entries filled. Its one answer is how many lie at each distance. */
UNSHUFFLE_API unshuffle_job* unshuffle_tiles_build_pattern(
    const unshuffle_tiles_pattern_request* request);

/* ---- The automaton that refuses a path when a better one has the same effect ---- */

enum { UNSHUFFLE_TILES_STATES = 65536 };

typedef struct {
  int32_t width, height;
  int32_t paths;       /* about how many to compare */
  uint16_t* automaton; /* 4 * UNSHUFFLE_TILES_STATES zeroes to fill */
} unshuffle_tiles_automaton_request;

UNSHUFFLE_API unshuffle_job* unshuffle_tiles_build_automaton(
    const unshuffle_tiles_automaton_request* request);

/* ---- IDA* ---- */

enum { UNSHUFFLE_TILES_CELLS = 25, UNSHUFFLE_TILES_GROUPS = 4, UNSHUFFLE_TILES_VIEWS = 2 };

/* One lower bound: the sum over groups that share out all the tiles. */
typedef struct {
  uint8_t cells[UNSHUFFLE_TILES_CELLS]; /* where each cell is in the tables: a turn or a mirror */
  int32_t groups;
  unshuffle_tiles_pattern patterns[UNSHUFFLE_TILES_GROUPS];
} unshuffle_tiles_view;

typedef struct {
  uint8_t destinations[UNSHUFFLE_TILES_CELLS]; /* the goal cell of what is in each cell */
  int32_t blank;
  int32_t view_count;
  const unshuffle_tiles_view* views;
  const uint16_t* automaton;
  int32_t threads;
  int32_t vectors;
} unshuffle_tiles_search_request;

/* It gives an empty answer whenever it has raised its lower bound. Its last answer is the blank's
 * cell at the start and after each move of a shortest path. Its nodes are the boards expanded. */
UNSHUFFLE_API unshuffle_job* unshuffle_tiles_search(const unshuffle_tiles_search_request* request);

#ifdef __cplusplus
}
#endif
