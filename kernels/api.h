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

#ifdef __cplusplus
}
#endif
