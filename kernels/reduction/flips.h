// Flips: chooses which way up each edge is to be built.
//
// Either way solves the cube, so a flip only swaps the names of an edge's pieces. Of the thousands
// of sets of flips, the beam starts with the few that leave the least to do.
#pragma once

#include "reduction/coordinate.h"

namespace unshuffle::reduction {

class Flips {
 public:
  static constexpr int kMost = 11;

  // `guide` is a heuristic of one subset, whose goals are the solved one and its complement.
  Flips(const unshuffle_phase& spec, const Heuristic& guide)
      : count_(spec.flip_count), names_(spec.flips), guide_(guide) {
    for (int flip = 0; flip < count_; ++flip) {
      for (int piece = 0; piece < kPlaces; ++piece) {
        if (names_[flip * kPlaces + piece] != piece) renamed_[flip].push_back(piece);
      }
    }
    if (count_) mark_near_words(spec.moves.count);
  }

  // `set` has a bit for each flip.
  void apply(int set, State& state) const {
    if (!(set %= 1 << count_)) return;
    State names = solved_state();
    for (; set; set &= set - 1) {
      const int flip = std::countr_zero(unsigned(set));
      for (const int piece : renamed_[flip]) names[piece] = names_[flip * kPlaces + names[piece]];
    }
    for (uint8_t& piece : state) piece = names[piece];
  }

  // The sets that leave the guide lowest. As a Gray code, each set is one flip from the last.
  std::vector<int> best_sets(const State& state) const {
    if (!count_) return {};
    std::array<uint64_t, kMost + 1> changes{};
    for (const int place : coordinate().places()) {
      for (int flip = 0; flip < count_; ++flip) {
        const int piece = state[place], renamed = names_[flip * kPlaces + piece];
        changes[flip] ^= coordinate().bit(place, piece) ^ coordinate().bit(place, renamed);
      }
    }
    std::vector<int> sets;
    uint64_t word = word_of(state);
    for (uint32_t step = 0; step < 1u << count_; word ^= changes[std::countr_zero(++step)]) {
      if (!near_[hash(word)]) continue;
      // The cost goes above the set, to sort by.
      sets.push_back(guide_.costs[coordinate().index(word)] << kMost | (step ^ step >> 1));
    }
    std::ranges::sort(sets);
    sets.resize(std::min(sets.size(), kMostSets));
    for (int& set : sets) set %= 1 << kMost;
    return sets;
  }

 private:
  static constexpr size_t kMostSets = 3, kEnoughNearWords = 2000;
  static constexpr int kFilterBits = 19;

  static uint32_t hash(uint64_t word) { return uint32_t(word * 0x9E37'79B1) >> (32 - kFilterBits); }

  const Coordinate& coordinate() const { return guide_.coordinates[0]; }

  uint64_t word_of(const State& state) const {
    Terms terms;
    coordinate().read(state, terms);
    return coordinate().word(terms);
  }

  // Fills the filter breadth-first from the guide's goals, a whole distance at a time.
  void mark_near_words(int moves) {
    std::vector<uint64_t> words;
    const auto add = [&](uint64_t word) {
      if (!near_[hash(word)]) words.push_back(word);
      near_[hash(word)] = true;
    };
    const uint64_t solved = word_of(solved_state());
    add(solved);
    add(solved ^ ((1 << coordinate().bits()) - 1));
    Terms terms;
    Words children;
    for (size_t at = 0; at < words.size() && words.size() < kEnoughNearWords;) {
      for (const size_t end = words.size(); at < end; ++at) {
        coordinate().read(words[at], terms);
        coordinate().words_after_moves(terms, children);
        std::for_each_n(children.begin(), moves, add);
      }
    }
  }

  int count_;
  const uint8_t* names_;
  std::array<std::vector<uint8_t>, kMost> renamed_;  // the pieces that each flip changes
  const Heuristic& guide_;
  // A Bloom filter, which spares most sets a look at the guide's far larger table.
  std::vector<bool> near_ = std::vector<bool>(count_ ? 1 << kFilterBits : 0);
};

}  // namespace unshuffle::reduction
