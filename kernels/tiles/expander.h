// The inner loop of the search: from boards to those of their children that the tables allow.
//
// A table lookup is a cache miss, so boards are expanded a batch at a time: every address is worked
// out and prefetched before any is read. Nothing here branches on what a table says.
#pragma once

#include <span>
#include <vector>

#include "common/vectors.h"
#include "tiles/index.h"

namespace unshuffle::patterns {

constexpr int kViews = UNSHUFFLE_TILES_VIEWS, kGroups = UNSHUFFLE_TILES_GROUPS;
constexpr size_t kBatch = 128;

struct Group {
  Cells occupied;
  uint16_t order, distance;
};

// A board, known only by what each view sees of it.
struct Node {
  Group groups[kViews][kGroups];
  int16_t estimates[kViews];  // the sums of the distances
  uint32_t parent;            // its place in the level above
  uint16_t state;             // of the automaton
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
#ifdef UNSHUFFLE_VECTORS
    if (request_.vectors) return expand_with_bmi(level.data(), first, count, moves, children);
#endif
    expand_portably(level.data(), first, count, moves, children);
  }

 private:
  // A move on its way through slide, locate and estimate. Each fetches what the next one reads.
  struct Move {
    const Node* parent;
    const Layout* layout;
    const uint16_t* order;
    const uint64_t* word;
    Group moved[kViews];
    uint8_t group[kViews];
    int16_t estimates[kViews];
    uint16_t state;
    uint8_t blank;
    uint8_t view;  // whose turn it is
  };

#ifdef UNSHUFFLE_VECTORS
  // The same code, compiled with instructions that count and shift bits faster.
  VECTOR_TARGET [[gnu::flatten]] void expand_with_bmi(const Node* level, size_t first, size_t count,
                                                      int moves,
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
    for (int turn = 0; turn < request_.view_count; ++turn) {
      for (size_t each = 0; each < alive_count; ++each) slide(*alive[each]);
      for (size_t each = 0; each < alive_count; ++each) locate(*alive[each]);
      size_t kept = 0;
      for (size_t each = 0; each < alive_count; ++each) {
        Move* move = alive[kept] = alive[each];
        kept += estimate(*move) <= moves_left;
        move->view ^= 1;
      }
      alive_count = kept;
    }
    for (size_t each = 0; each < alive_count; ++each) add_child(*alive[each], level, children);
  }

  size_t list_moves(std::span<const Node> parents, Move* moves) const {
    size_t count = 0;
    for (const Node& parent : parents) {
      // The view that is likelier to refuse a move goes first.
      const bool tighter = (request_.view_count > 1) & (parent.estimates[1] > parent.estimates[0]);
      for (int way = 0; way < kMoves; ++way) {
        Move& move = moves[count];
        move.parent = &parent;
        move.view = tighter;
        move.state = request_.automaton[parent.state * kMoves + way];
        move.blank = grid_.beside[parent.blank][way];
        count += (move.state != 0) & (move.blank != kNowhere);
      }
    }
    return count;
  }

  void slide(Move& move) const {
    const int view = move.view;
    const unshuffle_tiles_view& seen = request_.views[view];
    const Group* groups = move.parent->groups[view];
    const int from = seen.cells[move.blank], to = seen.cells[move.parent->blank];
    int number = 0;
    for (int each = 1; each < kGroups; ++each) number += each * (groups[each].occupied >> from & 1);
    const Index& index = Pattern{seen.patterns[number]}.indexed();
    const Group before = groups[number];
    const Cells after = before.occupied ^ only(from) ^ only(to);
    move.group[view] = number;
    move.moved[view] = {after, before.order, before.distance};
    move.layout = &index.layout(after);
    move.order =
        index.reordering(place_among(before.occupied, from), place_among(after, to)) + before.order;
    __builtin_prefetch(move.layout);
    __builtin_prefetch(move.order);
  }

  void locate(Move& move) const {
    const int view = move.view;
    const unshuffle_tiles_view& seen = request_.views[view];
    const Pattern pattern{seen.patterns[move.group[view]]};
    move.moved[view].order = *move.order;
    move.word = pattern.word(move.layout->slot(seen.cells[move.blank]), *move.order);
    __builtin_prefetch(move.word);
  }

  static int estimate(Move& move) {
    const int view = move.view;
    Group& moved = move.moved[view];
    const int nearer = (*move.word >> moved.order % 64 & 1) ^ twos_bit(moved.distance + 1);
    moved.distance += 1 - 2 * nearer;
    return move.estimates[view] = move.parent->estimates[view] + 1 - 2 * nearer;
  }

  void add_child(const Move& move, const Node* level, std::vector<Node>& children) const {
    Node& child = children.emplace_back(*move.parent);
    for (int view = 0; view < request_.view_count; ++view) {
      child.groups[view][move.group[view]] = move.moved[view];
      child.estimates[view] = move.estimates[view];
    }
    child.parent = move.parent - level;
    child.state = move.state;
    child.blank = move.blank;
  }

  const unshuffle_tiles_search_request& request_;
  const Grid& grid_;
};

}  // namespace unshuffle::patterns
