// Coordinate: one aspect of a state as a word of bits, and that word's index in a table.
//
// A word is the exclusive or of a few terms, each for one piece or pair. A term is a row with a
// column for each move, so one pass over the rows gives the words of all of a state's children.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "api.h"
#include "common/vectors.h"
#include "reduction/ranks.h"

namespace unshuffle::reduction {

constexpr int kPlaces = UNSHUFFLE_PHASE_PLACES;
constexpr int kColumns = UNSHUFFLE_PHASE_MOVES + 1;  // the moves, then no move

constexpr int kMoveCost = 12;  // a table's entry, for each move of distance

using State = std::array<uint8_t, kPlaces>;
using Words = std::array<uint64_t, kColumns>;

// For each place, where a permutation takes its piece.
inline State destinations(const uint8_t* permutation) {
  State to;
  for (int place = 0; place < kPlaces; ++place) to[permutation[place]] = place;
  return to;
}

inline State solved_state() {
  State state;
  for (int place = 0; place < kPlaces; ++place) state[place] = place;
  return state;
}

struct Terms {
  struct Term {
    uint64_t row, mask;  // `row` is where it starts among the rows
  };
  std::array<Term, kPlaces> terms;
  int count = 0;

  // Without a branch, since which pieces count is unpredictable.
  void add(int row, uint64_t mask) {
    terms[count] = {uint64_t(row), mask};
    count += mask != 0;
  }
  std::span<const Term> all() const { return {terms.data(), size_t(count)}; }
};

// A pairing's first four pairs, which say what symmetry brings it to its class's representative.
struct Head {
  uint32_t shift;  // from the representative's rank down to its index
  uint8_t symmetry;
  bool is_symmetric;  // whether another symmetry does so too
};
constexpr int kHeads = 1 << 16;

class Coordinate {
 public:
  static bool accepts(const unshuffle_coordinate& spec) {
    const int most = spec.kind == UNSHUFFLE_MISMATCH ? kPlaces - 1
                     : spec.kind == UNSHUFFLE_PARITY ? 64
                                                     : 24;
    return spec.kind >= UNSHUFFLE_SUBSET && spec.kind <= UNSHUFFLE_MISMATCH && spec.places &&
           spec.codes && spec.place_count > 0 && spec.place_count <= most && spec.values > 0 &&
           (spec.masks || spec.kind != UNSHUFFLE_MISMATCH);
  }

  // `memory` is its part of the table.
  Coordinate(const unshuffle_coordinate& spec, const unshuffle_moves& moves, uint8_t* memory)
      : spec_(spec),
        places_(spec.places, spec.place_count),
        half_(spec.place_count / 2),
        columns_((moves.count + 8) / 8 * 8),
        unmoved_(moves.count),
        last_rank_(spec.is_halved ? 2 * spec.values - 1 : UINT32_MAX),
        memory_(memory) {
    for (int slot = 0; slot < spec.place_count; ++slot) slot_of_[places_[slot]] = slot;
    rows_.resize(row_count() * columns_);
    for (int move = 0; move <= moves.count; ++move) {
      const uint8_t* permutation = moves.permutations + move * kPlaces;
      const State to = move == unmoved_ ? solved_state() : destinations(permutation);
      for (int row = 0; row < row_count(); ++row) rows_[row * columns_ + move] = term(row, to);
    }
    for (int symmetry = 0; symmetry < spec.symmetry_count; ++symmetry) {
      const State to = destinations(spec.symmetries + symmetry * kPlaces);
      for (int row = 0; row < row_count(); ++row) symmetric_rows_.push_back(term(row, to));
    }
    if (Terms terms; is_mismatch() && read(solved_state(), terms)) solved_ = word(terms);
  }

  std::span<const uint8_t> places() const { return places_; }
  // Of a subset: what a piece in one of its places adds to the word.
  uint64_t bit(int place, int piece) const { return spec_.codes[piece] & 1u << slot_of_[place]; }

  int values() const { return spec_.values; }
  bool is_pairing() const { return spec_.kind == UNSHUFFLE_PAIRING; }
  bool is_mismatch() const { return spec_.kind == UNSHUFFLE_MISMATCH; }
  bool is_halved() const { return spec_.is_halved; }
  bool is_even() const { return spec_.is_even; }
  int symmetry_count() const { return spec_.symmetry_count; }
  int bits() const { return spec_.kind == UNSHUFFLE_PARITY ? 2 : spec_.place_count; }
  Pairings pairings() const { return {half_, spec_.pairs}; }
  std::span<RankBlock> blocks() const {
    return {reinterpret_cast<RankBlock*>(memory_), ((size_t(1) << bits()) + 31) / 32};
  }
  std::span<Head> heads() const {
    return {reinterpret_cast<Head*>(memory_), size_t(symmetry_count() ? kHeads : 0)};
  }
  size_t bytes() const {
    return is_mismatch() ? 0 : is_pairing() ? heads().size_bytes() : blocks().size_bytes();
  }

  // False if the state has no such coordinate: a piece's mate is not in the other half.
  bool read(const State& state, Terms& terms) const {
    terms.count = 0;
    if (is_pairing()) return read_pairs(state, terms);
    if (spec_.kind == UNSHUFFLE_PARITY) {
      terms.add(columns_ * is_odd([&](int place) { return spec_.codes[state[place]]; }), kWhole);
      return true;
    }
    for (int slot = 0; slot < spec_.place_count; ++slot) {
      terms.add(slot * columns_, spec_.codes[state[places_[slot]]]);
    }
    return true;
  }

  void read(uint64_t word, Terms& terms) const {
    terms.count = 0;
    if (is_pairing()) {
      for_each_pair(
          word, [&](int slot, int mate) { terms.add((slot * half_ + mate) * columns_, kWhole); });
    } else {
      for (; word; word &= word - 1) terms.add(std::countr_zero(word) * columns_, kWhole);
    }
  }

  uint64_t word(const Terms& terms) const {
    uint64_t word = solved_;
    for (const auto [row, mask] : terms.all()) word ^= rows_[row + unmoved_] & mask;
    return word;
  }

  void words_after_moves(const Terms& terms, Words& words) const {
    for (int first = 0; first < columns_; first += 8) {
      FourWords low{solved_, solved_, solved_, solved_}, high = low;
      for (const auto [row, mask] : terms.all()) {
        FourWords left, right;
        std::memcpy(&left, &rows_[row + first], sizeof left);
        std::memcpy(&right, &rows_[row + first + 4], sizeof right);
        low ^= left & mask;
        high ^= right & mask;
      }
      std::memcpy(&words[first], &low, sizeof low);
      std::memcpy(&words[first + 4], &high, sizeof high);
    }
  }

  // Whether the table has this word. If it has, it has all that the moves lead to.
  bool is_reachable(uint64_t word) const {
    if (is_pairing()) return pairings().has(word) && (!is_even() || pairings().is_even(word));
    return is_mismatch() || blocks()[word / 32].has(word);
  }

  uint32_t index(uint64_t word) const {
    if (!is_pairing()) return folded(blocks()[word / 32].rank(word));
    if (!symmetry_count()) return rank(word);
    const Head& head = heads()[word % kHeads];
    return rank(conjugate(word, head.symmetry)) - head.shift;
  }

  // Makes each word the lowest digit of an index. A mismatch has no table, so it gives its count.
  void append_indexes(std::span<const uint64_t> words, uint32_t* indexes) const {
    const uint32_t radix = values();
    const auto append = [&](auto digit) {
      for (const uint64_t word : words) *indexes = *indexes * radix + digit(word), ++indexes;
    };
    if (is_mismatch()) return append([](uint64_t word) { return std::popcount(word); });
    if (is_pairing()) return append([&](uint64_t word) { return index(word); });
    append([&, all = blocks()](uint64_t word) { return folded(all[word / 32].rank(word)); });
  }

  // Of a pairing. Neighbouring ranks differ by a swap, so one of each two is even.
  uint32_t rank(uint64_t word) const { return pairings().rank(word) >> spec_.is_even; }

  uint64_t conjugate(uint64_t word, int symmetry) const {
    const uint64_t* rows = &symmetric_rows_[symmetry * half_ * half_];
    uint64_t image = 0;
    for (int slot = 0; slot < half_; ++slot, word >>= 4) {
      image |= rows[slot * half_ + word % 16 - 1];
    }
    return image;
  }

 private:
  static constexpr uint64_t kWhole = ~uint64_t(0);

  // Complements have their ranks in the opposite order.
  uint32_t folded(uint32_t rank) const { return std::min(rank, last_rank_ - rank); }

  int row_count() const {
    return is_pairing() ? half_ * half_ : is_mismatch() ? spec_.place_count : bits();
  }

  // What a row adds to the word once the pieces have gone `to` their new places.
  uint64_t term(int row, const State& to) const {
    const auto moved = [&](int slot) { return slot_of_[to[places_[slot]]]; };
    switch (spec_.kind) {
      case UNSHUFFLE_SUBSET:
        return uint64_t(1) << moved(row);
      case UNSHUFFLE_PARITY:
        return 1 << (row ^ is_odd([&](int place) { return slot_of_[to[place]]; }));
      case UNSHUFFLE_PAIRING:
        return pair_word(moved(row / half_), moved(half_ + row % half_) - half_);
      default:
        return spec_.masks[moved(row)];
    }
  }

  // Whether the places' keys, which are distinct and below 64, are in an odd order.
  template <class Key>
  bool is_odd(Key key) const {
    uint64_t earlier = 0;
    int inversions = 0;
    for (const int place : places_) {
      inversions += std::popcount(earlier >> key(place));
      earlier |= uint64_t(1) << key(place);
    }
    return inversions % 2;
  }

  bool read_pairs(const State& state, Terms& terms) const {
    std::array<int8_t, 16> mate_of;
    mate_of.fill(-1);
    for (int slot = 0; slot < half_; ++slot) {
      mate_of[spec_.codes[state[places_[half_ + slot]]]] = slot;
    }
    mate_of[0] = -1;
    for (int slot = 0; slot < half_; ++slot) {
      const int mate = mate_of[spec_.codes[state[places_[slot]]]];
      terms.add((slot * half_ + mate) * columns_, mate < 0 ? 0 : kWhole);
    }
    return terms.count == spec_.pairs;
  }

  unshuffle_coordinate spec_;
  std::span<const uint8_t> places_;
  int half_, columns_, unmoved_;
  uint32_t last_rank_;
  uint8_t* memory_;
  State slot_of_{};
  std::vector<uint64_t> rows_, symmetric_rows_;
  uint64_t solved_ = 0;  // of a mismatch, which is 0 where it agrees with this
};

// Heuristic: some coordinates, and the table of costs over their product.
struct Heuristic {
  static constexpr uint8_t kUnreachable = 255;

  static bool accepts(const unshuffle_heuristic& spec, const unshuffle_moves& moves) {
    return moves.count > 0 && moves.count <= UNSHUFFLE_PHASE_MOVES && moves.permutations &&
           spec.coordinate_count > 0 && spec.coordinate_count <= UNSHUFFLE_PHASE_COORDINATES &&
           std::all_of(spec.coordinates, spec.coordinates + spec.coordinate_count,
                       Coordinate::accepts) &&
           (spec.coordinates->kind == UNSHUFFLE_MISMATCH) == !spec.table && spec.weight > 0;
  }

  Heuristic(const unshuffle_heuristic& spec, const unshuffle_moves& moves)
      : costs(spec.table), weight(spec.weight) {
    for (const auto& each : std::span(spec.coordinates, spec.coordinate_count)) {
      costs += coordinates.emplace_back(each, moves, costs).bytes();
      size *= each.values;
    }
  }

  std::vector<Coordinate> coordinates;
  uint8_t* costs;  // null for a mismatch
  uint32_t size = 1;
  int weight;
};

}  // namespace unshuffle::reduction
