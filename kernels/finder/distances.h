// The pruning table: a hash table of distances to the goal.
//
// An entry is a 10-bit fingerprint of a position and 6 bits of distance, and a bucket is four
// entries in a word. Positions are inserted nearest first, so a collision can only underestimate a
// distance. That costs the search a little time, and never a solution.
#pragma once

#include <bit>
#include <cstdint>

#include "api.h"
#include "common/compiler.h"

namespace unshuffle::finder {

// `Word` is const for a table that is only read.
template <class Word>
class PruningTable {
 public:
  static constexpr int kAbsent = -1;

  static bool accepts(const uint8_t* table, uint64_t size) {
    const bool aligned = reinterpret_cast<uintptr_t>(table) % sizeof(Word) == 0;
    return table && aligned && size >= 2 * sizeof(unshuffle_find_header) && size >> 34 == 0;
  }

  PruningTable(Word* table, uint64_t size)
      : buckets_(table + kHeaderWords), count_(size / sizeof(Word) - kHeaderWords) {}

  // Look-ups slow down in a table that holds more than this.
  uint64_t capacity() const { return 3 * count_; }

  void prefetch(uint64_t hash) const { prefetch_line(buckets_ + home(hash)); }

  int find(uint64_t hash) const {
    const uint64_t bucket = buckets_[bucket_for(hash)], found = matches(bucket, hash);
    return found ? int(bucket >> (std::countr_zero(found) - 15) & kDistanceBits) : kAbsent;
  }

  // Returns false if the position, or one with its fingerprint, is there already.
  bool add(uint64_t hash, int distance) {
    Word& bucket = buckets_[bucket_for(hash)];
    if (matches(bucket, hash)) return false;
    bucket |= (fingerprint(hash) | distance) << (std::bit_width(bucket) + 15) / 16 * 16;
    return true;
  }

 private:
  static constexpr uint64_t kHeaderWords = sizeof(unshuffle_find_header) / sizeof(Word);
  static constexpr uint64_t kEachEntry = 0x0001000100010001, kDistanceBits = 63;

  uint64_t home(uint64_t hash) const { return (hash >> 32) * count_ >> 32; }

  // Never 0, which is an empty entry.
  static uint64_t fingerprint(uint64_t hash) {
    return (((hash >> 16 & 0xffff) * 1023 >> 16) + 1) << 6;
  }

  // The lowest bit that is set, if any, is the top bit of the first entry with this fingerprint.
  static uint64_t matches(uint64_t bucket, uint64_t hash) {
    const uint64_t difference =
        (bucket & ~(kEachEntry * kDistanceBits)) ^ kEachEntry * fingerprint(hash);
    return (difference - kEachEntry) & ~difference & kEachEntry << 15;
  }

  // The first bucket from home that has the fingerprint or has room. Only a damaged table has none.
  uint64_t bucket_for(uint64_t hash) const {
    const uint64_t first = home(hash);
    uint64_t at = first;
    while (buckets_[at] >> 48 && !matches(buckets_[at], hash)) {
      if (++at == count_) at = 0;
      if (at == first) break;
    }
    return at;
  }

  Word* buckets_;
  uint64_t count_;
};

}  // namespace unshuffle::finder
