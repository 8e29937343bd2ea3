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

#ifdef _WIN32
#define UNSHUFFLE_API __declspec(dllexport)
#else
#define UNSHUFFLE_API __attribute__((visibility("default")))
#endif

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

/* Works for about `seconds`, or less if it has an answer. Fills in `report`, returns the state. */
UNSHUFFLE_API int32_t unshuffle_step(unshuffle_job* job, double seconds, unshuffle_report* report);

/* Takes the oldest unread answer: returns its numbers, valid until the next call on this job, and
 * sets `count`. What the numbers mean is said with each start function. */
UNSHUFFLE_API const int32_t* unshuffle_read(unshuffle_job* job, int32_t* count);

UNSHUFFLE_API void unshuffle_free(unshuffle_job* job);

/* Whether this processor can run the vector kernels (AVX2 and BMI2, or NEON). */
UNSHUFFLE_API int32_t unshuffle_has_vectors(void);

/* ---- The cube: Kociemba's two phases ---- */

/* For each place, in the order of cube/model/geometry.py: its piece + 16 * its orientation. */
typedef struct {
  uint8_t corners[8];
  uint8_t edges[12];
} unshuffle_cube;

/* To and from the phase 1 coordinates, which identify a coset of H = <U, D, R2, F2, L2, B2>:
 * twist < 2187, flip < 2048 and slice < 495. */
UNSHUFFLE_API void unshuffle_coset_of(const unshuffle_cube* cube, int32_t coset[3]);
UNSHUFFLE_API void unshuffle_cube_in(const int32_t coset[3], unshuffle_cube* cube);

enum { UNSHUFFLE_COORDINATES_BYTES = 1 << 19 };

/* A table, aligned to 64 bytes: the move and symmetry tables, then three pruning tables in this
 * order. Each size is a multiple of 64. cube/pruning.h says what they hold. */
typedef struct {
  void* memory;
  int32_t phase1_bytes; /* exact distances of the cosets within phase1_depth */
  int32_t filter_bytes; /* a Bloom filter of the cosets within phase1_depth + 1 */
  int32_t phase2_bytes; /* lower bounds for the cubes in H, up to phase2_depth + 1 */
  int32_t phase1_depth;
  int32_t phase2_depth;
} unshuffle_two_phase_table;

/* costs[4 * i + j], from 1 to 4, is for turning a face by i quarters and its opposite by j. */
typedef struct {
  uint8_t costs[16];
} unshuffle_metric;

typedef struct {
  unshuffle_two_phase_table table; /* zeroed */
  unshuffle_metric metric;         /* in which the table's distances are counted */
  int32_t for_metric_search;       /* else for unshuffle_search_two_phase */
  unshuffle_cube moves[18];        /* U U2 U' R R2 R' and so on, in URFDLB order */
  unshuffle_cube symmetries[16];   /* those that keep the U-D axis: 8 rotations, then 8 mirrored */
  unshuffle_cube urf_rotation;     /* 120 degrees about the URF corner: Kociemba's S_URF3 */
  int32_t phase2_slots;            /* scratch: more than the classes within phase2_depth - 1 */
  int32_t threads;
  int32_t vectors;
} unshuffle_two_phase_build;

/* Fills a table. Its two answers count the positions at each distance, in phase 1 and phase 2. */
UNSHUFFLE_API unshuffle_job* unshuffle_build_two_phase(const unshuffle_two_phase_build* request);

typedef struct {
  unshuffle_two_phase_table proof_table;  /* checksummed: the lower bound rests on it alone */
  unshuffle_two_phase_table search_table; /* the same, or a larger one, not checksummed */
  unshuffle_cube cube;
  int32_t moves;          /* a bit for each move that may be used */
  int32_t optimal_within; /* a cube this near to solved always gets a shortest answer */
  int32_t target_length;  /* stop with an answer this short, once min_nodes are spent */
  int64_t min_nodes;
  int64_t node_budget; /* stop with any answer after this many nodes */
  int32_t to_beat;     /* if above 0, it goes on as if it had an answer of this length */
  int32_t threads;
  int32_t vectors;
} unshuffle_two_phase_search;

/* Each answer is a shorter list of moves. It also stops when the lower bound meets its answer, or
 * passes `target_length` if that is above 0. */
UNSHUFFLE_API unshuffle_job* unshuffle_search_two_phase(const unshuffle_two_phase_search* request);

typedef struct {
  unshuffle_two_phase_table table; /* built for this search, in this metric */
  unshuffle_metric metric;
  unshuffle_cube cube;
  int32_t moves;       /* a bit for each move that may be used */
  int32_t slack;       /* -4 to 4: an answer may cost this much more than the best so far */
  int32_t target_cost; /* stop with an answer this cheap, or once the lower bound passes it */
  int64_t node_budget; /* stop with any answer after this many nodes */
  int32_t to_beat;     /* if above 0, it goes on as if it had an answer of this cost */
  int32_t threads;
  int32_t vectors;
} unshuffle_metric_search;

/* Each answer is a list of moves. The lower bound is a cost, and holds if the table is intact.
 * A slack of -2 also says that the costs of any two answers differ by an even number. */
UNSHUFFLE_API unshuffle_job* unshuffle_search_metric(const unshuffle_metric_search* request);

/* ---- The cube: optimal solutions, by IDA* ---- */

enum { UNSHUFFLE_SYM_COORDINATES_BYTES = 1 << 20 };

/* A pruning table of distances to a subgroup, by corner class, row and flip. A corner class is a
 * twist and a separation (which places hold the corners of the U layer), reduced by 16 symmetries.
 * A row is the places of the E slice's edges and their pairing (which two belong diagonally
 * opposite). The table is the sym-coordinates, then classes * pairings * 495 * 2048 entries. */
typedef struct {
  void* memory;
  int32_t separations; /* 1 to ignore them, 35 to ignore which layer is which, or 70 */
  int32_t classes;     /* how many corner classes that gives */
  int32_t pairings;    /* 1 to ignore them, or 3 */
  /* An entry is one bit, set within this distance. With 0 it is the distance, in four bits. */
  int32_t radius;
} unshuffle_distance_table;

typedef struct {
  const void* coordinates;        /* a two-phase table */
  unshuffle_distance_table table; /* zeroed */
  void* scratch;                  /* zeroed: one bit an entry, or two if the radius is 0 */
  int32_t threads;
} unshuffle_distance_build;

/* Fills a table. Its answer counts the positions at each distance, each as two halves of 30 bits,
 * the high one first. */
UNSHUFFLE_API unshuffle_job* unshuffle_build_distances(const unshuffle_distance_build* request);

typedef struct {
  const void* coordinates;                /* a two-phase table */
  unshuffle_distance_table shallow_table; /* for the last moves, within deep_table's radius */
  unshuffle_distance_table deep_table;    /* it may be the same; both must be checksummed */
  unshuffle_cube cube;
  int32_t moves;           /* a bit for each move that may be used */
  int32_t length;          /* 1 to 30; no answer is shorter */
  const int32_t* prefixes; /* prefix_count sequences of prefix_length moves */
  int32_t prefix_count;
  int32_t prefix_length; /* 1 to length */
  int32_t any_order;     /* whether the move after a prefix may break the canonical order */
  int32_t threads;
  int32_t vectors;
} unshuffle_shortest_search;

/* Its answers are all the solutions of this length that start with one of the prefixes. One whose
 * moves commute may come in both orders. */
UNSHUFFLE_API unshuffle_job* unshuffle_search_shortest(const unshuffle_shortest_search* request);

/* ---- The cube: the masked search ----
 *
 * A position is 26 codes, one for each place: 12 edges, 8 corners, 6 centres. A code tells which
 * kind of piece is there and how it is turned, so pieces that a goal can't tell apart share codes.
 * Codes are below 32, and those of centres below 8.
 */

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
  uint32_t most_kept; /* positions stored in full during the build, at 24 bytes each */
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

/* ---- Big cubes: a beam search through phases, guided by coordinate tables ----
 *
 * A state has a byte for each of UNSHUFFLE_PHASE_PLACES places: the home of the piece that is
 * there. A permutation has as many: for each place, where its new piece comes from.
 */

enum { UNSHUFFLE_PHASE_PLACES = 128, UNSHUFFLE_PHASE_MOVES = 63, UNSHUFFLE_PHASE_COORDINATES = 4 };

enum {
  UNSHUFFLE_SUBSET = 0,  /* which of up to 24 places hold a piece whose code isn't 0 */
  UNSHUFFLE_PARITY = 1,  /* the parity of the order of the codes in the places */
  UNSHUFFLE_PAIRING = 2, /* for each piece in the first half of the places whose code is 1 to 12,
                            where its mate with that code is in the second half */
  UNSHUFFLE_MISMATCH = 3 /* the exclusive or of (mask & code) over the places. It has no table:
                            its cost is how many bits differ from a solved state's */
};

/* One aspect of a state. Every move must keep its places among themselves. */
typedef struct {
  int32_t kind;
  int32_t place_count;
  const uint8_t* places;
  const uint64_t* codes; /* for each piece */
  const uint64_t* masks; /* of a mismatch: for each of `places` */
  int32_t values;        /* how many it takes, or how many classes of them there are */
  int32_t is_halved;     /* of a subset: whether it shares its value with its complement */
  int32_t pairs;         /* of a pairing: how many pieces in each half have a code */
  int32_t is_even;       /* of a pairing of all its places: whether only even ones are reached */
  /* Of such a pairing: permutations that keep its halves, its first four places, and distances. */
  int32_t symmetry_count;
  const uint8_t* symmetries;
} unshuffle_coordinate;

/* An estimate of how far a state is from a goal, in one table over the product of its coordinates.
 * The table is a part for each coordinate that turns it into an index, then a byte for each entry.
 * Those parts take 8 bytes for every 32 masks of a subset or parity, and 8 << 16 if symmetric. */
typedef struct {
  int32_t coordinate_count;
  const unshuffle_coordinate* coordinates;
  uint8_t* table;
  int32_t weight;
} unshuffle_heuristic;

typedef struct {
  int32_t count;
  const uint8_t* permutations;
} unshuffle_moves;

typedef struct {
  unshuffle_moves moves;         /* with the inverse of each */
  unshuffle_heuristic heuristic; /* with a zeroed table to fill */
  int32_t goal_count;
  const uint8_t* goals;
  uint64_t goal_moves; /* a bit for each move that leads from a goal to a goal */
  int32_t radius;      /* all that is farther counts as one more. 0 is no limit */
  int32_t sweeps;      /* how often each entry becomes a soft minimum of its neighbours */
  int32_t threads;
} unshuffle_heuristic_build;

/* Fills a table. Its first answer is how many values each coordinate takes, and it stops there if
 * they are not as the request has them. Its second counts the entries at each distance. */
UNSHUFFLE_API unshuffle_job* unshuffle_build_heuristic(const unshuffle_heuristic_build* request);

/* A phase's goal is met when all its heuristics are 0. */
typedef struct {
  unshuffle_moves moves;
  const uint64_t* successors; /* for each move, a bit for each that may follow */
  int32_t heuristic_count;
  const unshuffle_heuristic* heuristics;
  uint32_t* perimeter; /* a table of the states near the goal, or NULL */
  int32_t perimeter_words;
  int32_t variant_count;
  const uint8_t* variants; /* the ways to start: a permutation, then a new name for each piece */
  /* Renamings, which commute. With each variant, it tries those sets of them that bring the first
   * heuristic lowest. That must be a single subset. */
  int32_t flip_count;
  const uint8_t* flips;
  int32_t width;   /* states kept at each length */
  int32_t repeats; /* how many of them, in all, may have the same coordinates */
  int32_t wanted;  /* it ends with this many paths to its goal, */
  int32_t slack;   /* or with those that are at most so much longer than the first */
} unshuffle_phase;

typedef struct {
  unshuffle_phase phase; /* with no mismatch, and a zeroed perimeter to fill */
  int32_t goal_count;
  const uint8_t* goals;
  uint64_t goal_moves;
} unshuffle_perimeter_build;

/* It takes up to 16 bytes more for each word. Its answer counts the states at each distance. */
UNSHUFFLE_API unshuffle_job* unshuffle_build_perimeter(const unshuffle_perimeter_build* request);

typedef struct {
  const uint8_t* state;
  int32_t phase_count;
  const unshuffle_phase* phases; /* all that they point to must last as long as the job */
  uint32_t seed;                 /* for breaking ties */
  int32_t threads;
  int32_t vectors;
} unshuffle_phases_search;

/* Each phase goes on from all the paths through the last. The answers are the paths through all,
 * the shortest first: for each phase its variant, a count, and that many moves. There may be none.
 */
UNSHUFFLE_API unshuffle_job* unshuffle_search_phases(const unshuffle_phases_search* request);

/* ---- Sliding tiles: optimal solutions ----
 *
 * A board has sides of 2 or more and at most 25 cells, numbered row by row. A set of cells is a
 * word with one bit for each.
 */

/* ---- Indexes: where a group of `tiles` tiles is found in a pattern database ---- */

typedef struct unshuffle_tiles_index unshuffle_tiles_index;

/* Up to 8 tiles on 16 cells, and up to 7 on more. NULL otherwise, or if memory is short.
 * An index never changes, so any number of jobs may share it. It lasts as long as the process. */
UNSHUFFLE_API unshuffle_tiles_index* unshuffle_tiles_index_new(int32_t width, int32_t height,
                                                               int32_t tiles);

/* The bytes of one pattern database, or 0 if there can be no such index. */
UNSHUFFLE_API int64_t unshuffle_tiles_pattern_size(int32_t width, int32_t height, int32_t tiles);

/* ---- Additive pattern databases: how many moves of its own tiles a group needs ---- */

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

/* ---- Taylor and Korf's finite-state machine, which prunes duplicate move sequences ---- */

enum { UNSHUFFLE_TILES_STATES = 65536 };

typedef struct {
  int32_t width, height;
  int32_t paths;       /* about how many to compare */
  uint16_t* automaton; /* 4 * UNSHUFFLE_TILES_STATES zeroes to fill */
} unshuffle_tiles_automaton_request;

UNSHUFFLE_API unshuffle_job* unshuffle_tiles_build_automaton(
    const unshuffle_tiles_automaton_request* request);

/* ---- IDA* ---- */

enum { UNSHUFFLE_TILES_CELLS = 25, UNSHUFFLE_TILES_GROUPS = 4, UNSHUFFLE_TILES_LOOKUPS = 2 };

/* One heuristic, regular or reflected: the sum over disjoint groups that cover all the tiles. */
typedef struct {
  uint8_t cells[UNSHUFFLE_TILES_CELLS]; /* each cell in the tables: a rotation or reflection */
  int32_t groups;
  unshuffle_tiles_pattern patterns[UNSHUFFLE_TILES_GROUPS];
} unshuffle_tiles_lookup;

typedef struct {
  uint8_t destinations[UNSHUFFLE_TILES_CELLS]; /* the goal cell of what is in each cell */
  int32_t blank;
  int32_t lookup_count;
  const unshuffle_tiles_lookup* lookups;
  const uint16_t* automaton;
  int32_t threads;
  int32_t vectors;
} unshuffle_tiles_search_request;

/* It gives an empty answer whenever it has raised its lower bound. Its last answer is the blank's
 * cell at the start and after each move of a shortest path. Its nodes are the boards expanded. */
UNSHUFFLE_API unshuffle_job* unshuffle_tiles_search(const unshuffle_tiles_search_request* request);

/* ---- Sliding tiles: optimal solutions in either metric, to goals that may leave tiles out ----
 *
 * A push slides one or more tiles of a row or a column. A shortest path in either metric is a run
 * of pushes that alternate between the two axes.
 */

enum { UNSHUFFLE_PUSH_CELLS = 100, UNSHUFFLE_PUSH_TILES = 24, UNSHUFFLE_PUSH_GROUP = 8 };

typedef struct {
  int32_t width, height, tiles;
  uint8_t homes[UNSHUFFLE_PUSH_GROUP]; /* the goal cell of each tile of the group */
  const int32_t* ends;                 /* [cell]: whether the blank may end there */
  const int32_t* costs; /* [tiles pushed][how many of them are the group's, 0 to `tiles`] */
  uint8_t* table;       /* [the rank of the group's cells][axis of the next push][blank] */
} unshuffle_push_pattern_request;

/* Fills the table with the least cost to the goal, or 255 if that is more or there is no way. The
 * vertical axis is 0. Its nodes are the entries filled. */
UNSHUFFLE_API unshuffle_job* unshuffle_push_build_pattern(
    const unshuffle_push_pattern_request* request);

typedef struct {
  const uint8_t* table;
  int32_t tiles;
  uint8_t members[UNSHUFFLE_PUSH_GROUP]; /* which of the search's tiles, in the table's order */
} unshuffle_push_group;

/* One heuristic: the sum over its groups. */
typedef struct {
  uint8_t cells[UNSHUFFLE_PUSH_CELLS]; /* each cell in the tables: a rotation or reflection */
  int32_t transposed;                  /* whether that makes columns of the rows */
  int32_t group_count;
  const unshuffle_push_group* groups;
} unshuffle_push_lookup;

typedef struct {
  int32_t width, height, tiles;
  uint8_t cells[UNSHUFFLE_PUSH_TILES]; /* of each tile that matters */
  uint8_t homes[UNSHUFFLE_PUSH_TILES];
  int32_t blank;
  int32_t end;        /* the blank's goal cell, or -1 for any */
  int32_t multi_tile; /* whether a push is one move, and not one for each tile */
  int32_t lookup_count;
  const unshuffle_push_lookup* lookups;
  int32_t threads;
} unshuffle_push_search_request;

/* IDA*. It gives an empty answer after each iteration that fails. Its last answer is the blank's
 * cell at the start and after each push of a shortest path. Its nodes are the boards expanded. */
UNSHUFFLE_API unshuffle_job* unshuffle_push_search(const unshuffle_push_search_request* request);

/* ---- Sliding tiles: suboptimal solutions, by beam search and weighted A* ----
 *
 * Cells are numbered row by row. A move is the way the blank travels: 0 up, 1 down, 2 left, 3
 * right.
 */

enum {
  UNSHUFFLE_BEAM_SIDE = 16, /* the longest side of a board in the beam */
  /* A tile's heading is (dy + REACH) * (2 * REACH + 1) + dx + REACH, where (dx, dy) leads to its
   * goal, clamped to REACH. The blank and the outside of the board have the last two. */
  UNSHUFFLE_BEAM_REACH = 2,
  UNSHUFFLE_BEAM_HEADINGS = (2 * UNSHUFFLE_BEAM_REACH + 1) * (2 * UNSHUFFLE_BEAM_REACH + 1) + 2,
  UNSHUFFLE_BEAM_ORDER_REACH = 4
};

/* The evaluation of a board is the sum of these costs, and lower is better. Each is within
 * +-10,000, or ten times that in `distances` and a tenth in `orders`. */
typedef struct {
  const int32_t* distances; /* [|dy|][|dx|], SIDE by SIDE: a tile this far from its goal */
  int32_t conflict;         /* a linear conflict: two tiles in their goal line, out of order */
  /* For every two tiles, [sign dy][sign dx][goal dy][goal dx]: the offset from one to the other
   * now, and at the goal, clamped to ORDER_REACH. It must cost the same from either tile. */
  const int32_t* orders;
  /* [4][a cell's heading][its neighbour's]: to the right, below, below right and below left */
  const int32_t* pairs;
} unshuffle_beam_costs;

typedef struct {
  int32_t width, height, blank;
  int32_t start_count;
  const int32_t* starts; /* [start][cell]: the goal cell of what is in that cell */
  unshuffle_beam_costs costs;
  int32_t beam_width;  /* boards kept at each depth */
  double quota_factor; /* one cell of the blank may hold this many times its even share */
  int32_t max_length;  /* the most moves that an answer may have */
  double seconds;      /* if above 0, the beam narrows so as to reach max_length in this time */
  int32_t samples;     /* for tuning: boards of the beam to report at every eighth depth */
  int32_t threads;
} unshuffle_beam_request;

/* Solves whichever start it can solve soonest, or comes as near as it can. The one answer is the
 * start's index, the Manhattan distance that is left, then the moves. Any samples come before it,
 * each as its depth, its blank, then its cells. */
UNSHUFFLE_API unshuffle_job* unshuffle_beam(const unshuffle_beam_request* request);

typedef struct {
  int32_t width, height, blank;
  const int32_t* homes; /* [cell]: the goal cell of what is in that cell, or `wildcard` */
  int32_t wildcard;     /* a cell that stands for the goal of tiles that don't matter, or -1 */
  int32_t end;          /* the blank's goal cell, or -1 for any */
  int32_t multi_tile;   /* whether a push of several tiles is one move */
  unshuffle_beam_costs costs;
  int32_t beam_width, max_length;
  double seconds; /* if above 0, the beam narrows so as to reach max_length in this time */
} unshuffle_push_beam_request;

/* The beam for either metric, and for goals that leave tiles out. The one answer is how far it
 * stayed from the goal, then the blank's cell at the start and after each move. */
UNSHUFFLE_API unshuffle_job* unshuffle_push_beam(const unshuffle_push_beam_request* request);

typedef struct {
  int32_t width, height, blank; /* sides of 2 to 100 */
  const int32_t* tiles;         /* [cell]: what is there; like tiles have the same number */
  const int32_t* wanted;        /* [cell]: what should be there */
  int32_t line_count;
  const int32_t* lines;  /* [line][first cell, step to the next, cells]: in the order of filling */
  int32_t tiles_at_once; /* 1 to 3 */
  int32_t node_budget;   /* for one search, after which fewer tiles are brought at once */
} unshuffle_placement_request;

/* Fills each line with its wanted tiles and never disturbs it again. Each line should be an edge
 * of the rectangle that is still free, and leave at least 2x2 of it. The one answer is the moves
 * as letters of "UDLR"; there is none if a line can't be filled. */
UNSHUFFLE_API unshuffle_job* unshuffle_placement(const unshuffle_placement_request* request);

/* ---- The sliding tree ----
 *
 * Cells are numbered row by row. A tile's bits are its lines: 1 left, 2 up, 4 right, 8 down.
 * A tree is feasible if it needs as many tiles of each kind as the board has.
 * Both searches are simulated annealing, for `steps` steps or for `seconds`, whichever ends first.
 */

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
  const int32_t* distance_costs; /* [|dy|][|dx|], 16 by 16, up to 30,000: to move a tile so far */
  double feasible_share;         /* the penalty adapts so that this share of steps is feasible */
  double max_penalty;            /* the most that one wrong count may cost (x temperature) */
  double multiplier_rate;        /* the step size of the Lagrange multiplier of each kind */
  double max_saving;             /* the most that rematching is assumed to save (x temperature) */
  double repair_penalty;         /* what one wrong count costs during repair (x temperature) */
  int32_t repair_steps;          /* the most to take after the annealing, if no tree was feasible */
  int32_t keep;                  /* targets from each thread */
  int32_t threads;               /* each anneals on its own */
} unshuffle_targets_request;

/* Finds spanning trees that the tiles can form by moving only a little. An answer is the number of
 * tiles that don't fit the tree, the cost, then for each cell the goal of its tile; these goals can
 * be reached by sliding. A thread that finds no such tree gives its least infeasible. */
UNSHUFFLE_API unshuffle_job* unshuffle_tree_targets(const unshuffle_targets_request* request);

typedef struct {
  unshuffle_annealing annealing; /* once it is over, no start but the first is taken */
  int32_t start_count;
  const int32_t* starts; /* [start][cell]: the goal of its tile */
  unshuffle_beam_costs costs;
  int32_t sweeps; /* for each start, how often every exchange of goals is tried */
  int32_t keep;   /* the most answers */
} unshuffle_labels_request;

/* Lets like tiles exchange goals, to lower the beam's evaluation. The answers are the best starts
 * so found, best first. Each can be reached by sliding if the one that it came from can. */
UNSHUFFLE_API unshuffle_job* unshuffle_tree_labels(const unshuffle_labels_request* request);

/* Swaps tiles to make the largest tree as large as it can. The one answer is the tiles. */
UNSHUFFLE_API unshuffle_job* unshuffle_tree_largest(const unshuffle_annealing* request);

/* ---- The scanner ---- */

typedef struct {
  double x, y;                 /* the centroid of its convex hull */
  double stretch_x, stretch_y; /* u * u + v * v, were it a parallelogram of complex sides u and v */
  double area;                 /* of its hull, with the rim */
  double solidity;             /* the share of its hull that it fills, holes included */
} unshuffle_patch;

typedef struct {
  int32_t map_count, width, height;
  const uint8_t* roughness; /* [map][y][x]: a level of 0 to 7, and 7 all round the edge */
  double least_area, most_area;
  double least_solidity;
  double most_elongation; /* the size of the stretch, over the area */
  double rim;             /* pixels to add to the side of each patch */
} unshuffle_patches_request;

/* Finds the connected regions whose roughness is at most 0, at most 1, and so on to 6, that keep
 * within the request's bounds. Of those that nearly coincide it keeps one. Writes up to `capacity`,
 * the largest first, and returns how many, or -1 if memory is short. */
UNSHUFFLE_API int32_t unshuffle_find_patches(const unshuffle_patches_request* request,
                                             unshuffle_patch* patches, int32_t capacity);

#ifdef __cplusplus
}
#endif
