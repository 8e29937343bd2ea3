/* The whole interface of unshuffle's kernels.
 *
 * Every search and every table build is a job: start it, step it, read its answers, free it.
 * A start function copies its request, but not the tables that the request points to: the caller
 * owns those and keeps them until the job is freed. It returns NULL if the request is malformed
 * or memory is short.
 *
 * The kernels open no files, print nothing, keep no mutable globals and throw nothing.
 * Different jobs may run on different threads at once.
 */
#pragma once

#include <stdint.h>

#define UNSHUFFLE_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Jobs ---- */

typedef struct unshuffle_job unshuffle_job;

enum { UNSHUFFLE_RUNNING = 0, UNSHUFFLE_FINISHED = 1, UNSHUFFLE_OUT_OF_MEMORY = 2 };

typedef struct {
  uint64_t nodes;      /* positions visited so far */
  double fraction;     /* of a build that is done, 0 to 1 */
  int32_t lower_bound; /* no answer that is still to come is shorter */
  int32_t unread;      /* answers waiting for unshuffle_read */
} unshuffle_report;

/* Works for about `seconds`, or less if there is news, and fills in `report`. Returns the state. */
UNSHUFFLE_API int32_t unshuffle_step(unshuffle_job* job, double seconds, unshuffle_report* report);

/* Takes the oldest unread answer: returns its numbers, valid until the next call on this job, and
 * sets `count`. What the numbers mean is said with each start function. */
UNSHUFFLE_API const int32_t* unshuffle_read(unshuffle_job* job, int32_t* count);

UNSHUFFLE_API void unshuffle_free(unshuffle_job* job);

/* Whether this processor can run the vector kernels (AVX2 and BMI2). */
UNSHUFFLE_API int32_t unshuffle_has_vectors(void);

/* ---- The cube: Kociemba's two phases ---- */

/* For each place, in the order of cube/geometry.py: its piece + 16 * its orientation. */
typedef struct {
  uint8_t corners[8];
  uint8_t edges[12];
} unshuffle_cube;

/* Phase 1 sees three numbers of a cube: twist < 2187, flip < 2048 and slice < 495. */
UNSHUFFLE_API void unshuffle_coset_of(const unshuffle_cube* cube, int32_t coset[3]);
UNSHUFFLE_API void unshuffle_cube_in(const int32_t coset[3], unshuffle_cube* cube);

enum { UNSHUFFLE_COORDINATES_BYTES = 1 << 19 };

/* A table, aligned to 64 bytes: the coordinates, then three parts in this order. Each part's size
 * is a multiple of 64. */
typedef struct {
  void* memory;
  int32_t ball_bytes;   /* every coset within phase1_radius, with the moves that help */
  int32_t fringe_bytes; /* a filter that passes every coset within one move more */
  int32_t phase2_bytes; /* a bound on the distance of every cube in the subgroup */
  int32_t phase1_radius;
  int32_t phase2_radius;
} unshuffle_two_phase_table;

typedef struct {
  unshuffle_two_phase_table table; /* zeroed */
  unshuffle_cube moves[18];        /* U U2 U' R R2 R' and so on, in URFDLB order */
  unshuffle_cube symmetries[16];   /* those that keep the U-D axis: 8 rotations, then 8 mirrored */
  unshuffle_cube next_axis;        /* a third of a turn about the URF corner */
  int32_t phase2_slots;            /* scratch: more than the classes within phase2_radius - 1 */
  int32_t threads;
} unshuffle_two_phase_build;

/* Fills a table. Its two answers count the positions at each distance, in phase 1 and phase 2. */
UNSHUFFLE_API unshuffle_job* unshuffle_build_two_phase(const unshuffle_two_phase_build* request);

typedef struct {
  unshuffle_two_phase_table sound; /* known to be undamaged: the lower bound rests on it alone */
  unshuffle_two_phase_table fast;  /* the same, or a larger one that may hold anything */
  unshuffle_cube cube;
  int32_t moves;    /* a bit for each move that may be used */
  int32_t prove;    /* a cube this near to solved always gets a shortest answer */
  int32_t enough;   /* stop with an answer this short, ... */
  int64_t work;     /* ... but not before this many nodes */
  int64_t patience; /* stop with any answer after this many nodes */
  int32_t threads;
  int32_t vectors;
} unshuffle_two_phase_search;

/* Each answer is a shorter list of moves. It also stops when the lower bound meets its answer, or
 * passes `enough` if that is above 0. */
UNSHUFFLE_API unshuffle_job* unshuffle_search_two_phase(const unshuffle_two_phase_search* request);

/* ---- The cube: shortest answers ---- */

enum { UNSHUFFLE_CORNER_CLASSES_BYTES = 1 << 20 };

/* Distances to a subgroup, by corner class, slice and flip. A corner class is a twist and a
 * separation (which places hold the corners of the U layer), folded by 16 symmetries. The table is
 * the corner classes, then classes * 495 rows of `width` entries. */
typedef struct {
  void* memory;
  int32_t separations; /* 1 to ignore them, 35 to ignore which layer is which, or 70 */
  int32_t classes;     /* how many corner classes that gives */
  int32_t width;       /* a multiple of 64 up to 2048: flips that far apart share an entry */
  int32_t bits;        /* 2 or 4 an entry: it is the distance less `base`, as far as it fits */
  int32_t base;
} unshuffle_distance_table;

typedef struct {
  const void* coordinates;        /* a two-phase table */
  unshuffle_distance_table table; /* zeroed */
  void* scratch;                  /* 2 * classes * 495 * 256 bytes, zeroed */
  int32_t threads;
} unshuffle_distance_build;

/* Fills a table. Its answer counts the positions at each distance, each as two halves of 30 bits,
 * the high one first. */
UNSHUFFLE_API unshuffle_job* unshuffle_build_distances(const unshuffle_distance_build* request);

typedef struct {
  const void* coordinates;       /* a two-phase table */
  unshuffle_distance_table near; /* for the last moves, where `far` knows too little */
  unshuffle_distance_table far;  /* it may be the same; both must be known to be undamaged */
  unshuffle_cube cube;
  int32_t moves;           /* a bit for each move that may be used */
  int32_t length;          /* 1 to 30; no answer is shorter */
  const int32_t* openings; /* opening_count sequences of opening_length moves */
  int32_t opening_count;
  int32_t opening_length; /* 1 to length */
  int32_t any_order;      /* whether the next move may be one that commutes and is usually first */
  int32_t threads;
  int32_t vectors;
} unshuffle_shortest_search;

/* Its answers are all the solutions of this length that start with one of the openings. One whose
 * moves commute may come in both orders. */
UNSHUFFLE_API unshuffle_job* unshuffle_search_shortest(const unshuffle_shortest_search* request);

#ifdef __cplusplus
}
#endif
