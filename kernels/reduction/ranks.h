// Numbering the words of a coordinate densely.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "common/compiler.h"

namespace unshuffle::reduction {

// 32 words of a bit vector with rank support: a word's rank is how many members are below it.
struct RankBlock {
  uint32_t members, members_before;

  bool has(uint64_t word) const { return members >> word % 32 & 1; }
  uint32_t rank(uint64_t word) const {
    return members_before + std::popcount(members & ((1u << word % 32) - 1));
  }
};

// A pairing's word has four bits for each slot: 0, or one more than the slot of its mate.
inline uint64_t pair_word(int slot, int mate) { return uint64_t(mate + 1) << 4 * slot; }

template <class Visit>
void for_each_pair(uint64_t word, Visit visit) {
  constexpr uint64_t kOnes = 0x1111'1111'1111'1111;
  uint64_t filled = (word | word >> 1 | word >> 2 | word >> 3) & kOnes;
  for (; filled; filled &= filled - 1) {
    const int bit = std::countr_zero(filled);
    visit(bit / 4, int(word >> bit & 15) - 1);
  }
}

inline constexpr auto kBinomials = [] {
  std::array<std::array<uint32_t, 14>, 13> choose{};
  for (int n = 0; n <= 12; ++n) {
    choose[n][0] = 1;
    for (int k = 1; k <= n; ++k) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
  }
  return choose;
}();

// The ways to give `pairs` of `slots` slots a mate each. A rank is the Lehmer code of the mates,
// and then the combinatorial number of the slots that have one.
struct Pairings {
  int slots, pairs;

  uint32_t count() const {
    uint32_t ways = kBinomials[slots][pairs];
    for (int pair = 0; pair < pairs; ++pair) ways *= slots - pair;
    return ways;
  }

  uint32_t rank(uint64_t word) const {
    if (pairs == 12) return rank_of_all<12>(word);
    if (pairs == 8 && slots == 8) return rank_of_all<8>(word);
    uint32_t mates = 0, filled = 0, used = 0;
    int pair = 0;
    for_each_pair(word, [&](int slot, int mate) {
      mates = mates * (slots - pair) + mate - std::popcount(used & ((1u << mate) - 1));
      used |= 1u << mate;
      filled += kBinomials[slot][++pair];
    });
    return mates * kBinomials[slots][pairs] + filled;
  }

  // The same for the common case, which unrolls.
  template <int kSlots>
  static uint32_t rank_of_all(uint64_t word) {
    // Digit m + 1 counts the unused mates below m, since a word has m + 1 for the mate m.
    uint64_t unused_below = 0xBA98'7654'3210'0;
    uint32_t rank = 0;
    UNROLL(12)
    for (int slot = 0; slot < kSlots - 1; ++slot, word >>= 4) {
      const int bit = 4 * (word % 16);
      rank = rank * (kSlots - slot) + (unused_below >> bit) % 16;
      unused_below -= uint64_t(0x1111'1111'1110) << bit;
    }
    return rank;
  }

  uint64_t word(uint32_t rank) const {
    uint32_t filled = rank % kBinomials[slots][pairs], mates = rank / kBinomials[slots][pairs];
    std::array<int, 12> slot_of, digits;
    for (int pair = pairs - 1, slot = slots - 1; pair >= 0; --pair, --slot) {
      while (kBinomials[slot][pair + 1] > filled) --slot;
      filled -= kBinomials[slot_of[pair] = slot][pair + 1];
      digits[pair] = mates % (slots - pair);
      mates /= slots - pair;
    }
    uint64_t word = 0, unused = 0xBA98'7654'3210;  // four bits for each, in rising order
    for (int pair = 0; pair < pairs; ++pair) {
      const int bit = 4 * digits[pair];
      word |= pair_word(slot_of[pair], unused >> bit & 15);
      unused = (unused >> (bit + 4) << bit) | (unused & ((uint64_t(1) << bit) - 1));
    }
    return word;
  }

  // False if two slots have the same mate, which leaves the word with no rank.
  bool has(uint64_t word) const {
    uint32_t used = 0;
    for_each_pair(word, [&](int, int mate) { used |= 1u << mate; });
    return std::popcount(used) == pairs;
  }

  bool is_even(uint64_t word) const {
    uint32_t used = 0;
    int inversions = 0;
    for_each_pair(word, [&](int, int mate) {
      inversions += std::popcount(used >> mate);
      used |= 1u << mate;
    });
    return inversions % 2 == 0;
  }
};

}  // namespace unshuffle::reduction
