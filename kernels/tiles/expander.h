// The inner loop of IDA*: generates children, and prunes them by the pattern databases.
//
// A table lookup is a cache miss, so nodes are expanded a batch at a time: every address is worked
// out and prefetched before any is read. No branch depends on a table entry.
#pragma once

#include <span>
#include <vector>

#include "common/compiler.h"
#include "common/vectors.h"
#include "tiles/index.h"

namespace unshuffle::tiles::optimal {

constexpr int kLookups = UNSHUFFLE_TILES_LOOKUPS, kGroups = UNSHUFFLE_TILES_GROUPS;
constexpr size_t kBatch = 128;

// The abstract state of one group of tiles, and its distance in that group's database.
struct Group {
  Cells occupied;
  uint16_t permutation, distance;
};

// A board, as the abstract states of its groups in each lookup: regular and reflected.
struct Node {
  Group groups[kLookups][kGroups];
  int16_t heuristics[kLookups];  // the sums of the distances
  uint32_t parent;               // its index in the level above
  uint16_t state;                // of the automaton
  uint8_t blank;
};

class Expander {
 public:
  Expander(const unshuffle_tiles_search_request& request, const Grid& grid)
      : request_(request), grid_(grid) {}

  // Appends the children of up to kBatch of `level`, from `first` on, that may be within `moves`
  // of the goal.
  void expand(const std::vector<Node>& level, size_t first, size_t count, int moves,
              std::vector<Node>& children) const {
#ifdef UNSHUFFLE_AVX2
    if (request_.vectors) return expand_with_bmi(level.data(), first, count, moves, children);
#endif
    expand_portably(level.data(), first, count, moves, children);
  }

 private:
  // A move in the pipeline slide, locate, evaluate. Each stage prefetches what the next reads.
  struct Move {
    const Node* parent;
    const Combination* combination;
    const uint16_t* permutation;
    const uint64_t* word;
    Group moved[kLookups];
    uint8_t group[kLookups];
    int16_t heuristics[kLookups];
    uint16_t state;
    uint8_t blank;
    uint8_t lookup;  // the one to evaluate next
  };

#ifdef UNSHUFFLE_AVX2
  // The same code, compiled with instructions that count and shift bits faster.
  VECTOR_KERNEL void expand_with_bmi(const Node* level, size_t first, size_t count, int moves,
                                     std::vector<Node>& children) const {
    expand_portably(level, first, count, moves, children);
  }
#endif

  void expand_portably(const Node* level, size_t first, size_t count, int moves_left,
                       std::vector<Node>& children) const {
    Move moves[kBatch * kMoves];
    Move* alive[kBatch * kMoves];
    size_t alive_count = list_moves({level + first, count}, moves);
    for (size_t each = 0; each < alive_count; ++each) alive[each] = &moves[each];
    for (int turn = 0; turn < request_.lookup_count; ++turn) {
      for (size_t each = 0; each < alive_count; ++each) slide(*alive[each]);
      for (size_t each = 0; each < alive_count; ++each) locate(*alive[each]);
      size_t kept = 0;
      for (size_t each = 0; each < alive_count; ++each) {
        Move* move = alive[kept] = alive[each];
        kept += evaluate(*move) <= moves_left;
        move->lookup ^= 1;
      }
      alive_count = kept;
    }
    for (size_t each = 0; each < alive_count; ++each) add_child(*alive[each], level, children);
  }

  size_t list_moves(std::span<const Node> parents, Move* moves) const {
    size_t count = 0;
    for (const Node& parent : parents) {
      // The lookup with the higher heuristic is likelier to prune, so it goes first.
      const bool tighter =
          (request_.lookup_count > 1) & (parent.heuristics[1] > parent.heuristics[0]);
      for (int direction = 0; direction < kMoves; ++direction) {
        Move& move = moves[count];
        move.parent = &parent;
        move.lookup = tighter;
        move.state = request_.automaton[parent.state * kMoves + direction];
        move.blank = grid_.neighbours[parent.blank][direction];
        count += (move.state != 0) & (move.blank != kNowhere);
      }
    }
    return count;
  }

  void slide(Move& move) const {
    const int lookup = move.lookup;
    const unshuffle_tiles_lookup& tables = request_.lookups[lookup];
    const Group* groups = move.parent->groups[lookup];
    const int from = tables.cells[move.blank], to = tables.cells[move.parent->blank];
    int number = 0;
    for (int each = 1; each < kGroups; ++each) number += each * (groups[each].occupied >> from & 1);
    const Index& index = index_of(tables.patterns[number]);
    const Group before = groups[number];
    const Cells after = before.occupied ^ cell_bit(from) ^ cell_bit(to);
    move.group[lookup] = number;
    move.moved[lookup] = {after, before.permutation, before.distance};
    move.combination = &index.combination(after);
    move.permutation =
        index.move_table(index_among(before.occupied, from), index_among(after, to)) +
        before.permutation;
    prefetch_line(move.combination);
    prefetch_line(move.permutation);
  }

  void locate(Move& move) const {
    const int lookup = move.lookup;
    const unshuffle_tiles_lookup& tables = request_.lookups[lookup];
    const PatternDatabase pattern{tables.patterns[move.group[lookup]]};
    move.moved[lookup].permutation = *move.permutation;
    move.word = pattern.word(move.combination->row(tables.cells[move.blank]), *move.permutation);
    prefetch_line(move.word);
  }

  static int evaluate(Move& move) {
    const int lookup = move.lookup;
    Group& moved = move.moved[lookup];
    const int nearer = (*move.word >> moved.permutation % 64 & 1) ^ twos_bit(moved.distance + 1);
    moved.distance += 1 - 2 * nearer;
    return move.heuristics[lookup] = move.parent->heuristics[lookup] + 1 - 2 * nearer;
  }

  void add_child(const Move& move, const Node* level, std::vector<Node>& children) const {
    Node& child = children.emplace_back(*move.parent);
    for (int lookup = 0; lookup < request_.lookup_count; ++lookup) {
      child.groups[lookup][move.group[lookup]] = move.moved[lookup];
      child.heuristics[lookup] = move.heuristics[lookup];
    }
    child.parent = move.parent - level;
    child.state = move.state;
    child.blank = move.blank;
  }

  const unshuffle_tiles_search_request& request_;
  const Grid& grid_;
};

}  // namespace unshuffle::tiles::optimal
