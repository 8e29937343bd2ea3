/* ---- The masked cube search ----
 *
 * A position is 26 codes, one for each place: 12 edges, 8 corners, 6 centres. A code tells which
 * kind of piece is there and how it is turned, so pieces that a goal can't tell apart share codes.
 * Codes are below 32, and those of centres below 8.
 */
#pragma once

#include "api.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { UNSHUFFLE_FIND_PLACES = 26, UNSHUFFLE_FIND_MAX_RADIUS = 61, UNSHUFFLE_FIND_NEVER = 9999 };

/* The generators, which are moves or whole algorithms, and the positions that count as solved. */
typedef struct {
  int32_t generator_count; /* 1 to 255 */
  const uint8_t* costs;    /* for each generator, 1 or more */
  const uint8_t* sources;  /* for each generator and place, where its new piece comes from */
  const uint8_t* twists;   /* for each generator and place, how often that piece is turned */
  const uint8_t* turned;   /* what 32 edge codes, then 32 corner codes, are after one such turn */
  int32_t goal_count;
  const uint8_t* goals;
} unshuffle_find_space;

/* How a table of distances starts. Two bytes for each position follow, in a hash table. */
typedef struct {
  int32_t radius;   /* every position this near a goal is in the table */
  int32_t complete; /* whether every position that can reach a goal is */
  /* By distance. In a table that isn't complete, the last counts may be a little low. */
  uint32_t counts[UNSHUFFLE_FIND_MAX_RADIUS + 1];
} unshuffle_find_header;

typedef struct {
  unshuffle_find_space space; /* with each generator inverted */
  int32_t radius;
  uint32_t most_kept; /* positions held whole while it works, at 24 bytes each */
  uint8_t* table;     /* zeroed, and aligned to 8 bytes */
  uint64_t table_size;
} unshuffle_find_build_request;

/* Fills a table breadth-first from the goals, out to `radius` or as far as there is room. */
UNSHUFFLE_API unshuffle_job* unshuffle_find_build(const unshuffle_find_build_request* request);

typedef struct {
  unshuffle_find_space space;
  const uint8_t* table;
  uint64_t table_size;
  /* For each context and generator, the context after it, or -1 if it may not come there. A
   * sequence starts in context 0. */
  int32_t context_count;
  const int32_t* grammar;
  int32_t start_count;
  const uint8_t* starts;
  const uint8_t* spent;      /* for each start, a cost that counts towards its lengths; or NULL */
  int32_t shortest, longest; /* 0 to 255 */
  int32_t wanted;            /* the job ends after this many answers */
  int32_t slack;             /* how much longer than a start's first answer its others may be */
  int32_t stops_at_goal;     /* whether to leave out sequences that pass a goal on their way */
  int32_t threads;
} unshuffle_find_request;

/* Finds the sequences that take a start to a goal, shorter ones first. An answer is the number of
 * the start, then the generators. The lower bound ends as UNSHUFFLE_FIND_NEVER if no longer
 * sequence can be an answer either. */
UNSHUFFLE_API unshuffle_job* unshuffle_find(const unshuffle_find_request* request);

#ifdef __cplusplus
}
#endif
