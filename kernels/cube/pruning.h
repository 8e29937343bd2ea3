// The pruning tables of the two-phase search. They are hashed, since they hold only positions near
// the goal of each phase. A lookup stays in bounds and terminates even in a corrupt table.
#pragma once

#include <algorithm>
#include <atomic>
#include <span>

#include "cube/coordinates.h"

namespace unshuffle::cube {

constexpr int kMaxTableDepth = 14;  // what four bits hold, beside a value for farther

inline uint64_t hash_of(uint64_t key) { return key * 0x9e3779b97f4a7c15; }

template <class Slot>
Slot& slot_for(std::span<Slot> slots, uint64_t hash) {
  return slots[(hash >> 32) * slots.size() >> 32];
}

// The turns of each face whose bit is set.
constexpr auto kTurnsOfFaces = [] {
  std::array<MoveSet, 64> turns{};
  for (int faces = 0; faces < 64; ++faces) {
    for (int face = 0; face < 6; ++face) turns[faces] |= faces >> face & 1 ? turns_of(face) : 0;
  }
  return turns;
}();

// The phase 1 pruning table: every coset within a few moves of H, with its exact distance and how
// each move changes that. Within its depth, a search generates no child that it would then prune.
class Phase1Table {
 public:
  static constexpr int kNotFound = 15;

  struct Entry {
    int distance;
    // 18 bits: the moves that change the distance. Then 6: the faces whose turns raise it. The
    // turns of one face are neighbours of each other, so they can't both raise and lower it. At the
    // table's depth, only moves that lower it are given. A metric search has CloserSteps here.
    uint32_t effects;

    // The moves after which the distance is at most togo - 1.
    MoveSet moves_within(int togo) const {
      const MoveSet farther = effects & kTurnsOfFaces[effects >> kMoves];
      return togo == distance ? effects ^ farther : togo == distance + 1 ? ~farther : kAllMoves;
    }
  };

  struct Bucket {
    uint32_t tags[8];  // 16 * key + distance, or 0 if free
    uint8_t effects[8][3];
    // Bit key % 64 is set for each key that overflowed into the next bucket. It lets most lookups
    // of an absent key stop here.
    uint64_t overflowed;

    uint32_t effects_of(int slot) const {
      return effects[slot][0] | effects[slot][1] << 8 | effects[slot][2] << 16;
    }
    void set_effects(int slot, uint32_t bits) { std::memcpy(effects[slot], &bits, 3); }
  };

  std::span<Bucket> buckets;

  Bucket& home(uint32_t key) const { return slot_for(buckets, hash_of(key)); }

  template <class Ops>
  Entry find(uint32_t key) const {
    const Bucket* bucket = &home(key);
    for (int tries = 0; tries < kMaxProbes; ++tries, bucket = after(bucket)) {
      if (const unsigned found = Ops::matches(bucket->tags, key)) {
        const int slot = std::countr_zero(found);
        return {int(bucket->tags[slot] & 15), bucket->effects_of(slot)};
      }
      if (!(bucket->overflowed >> key % 64 & 1)) break;
    }
    return {kNotFound, 0};
  }

  // Adds the key if it is new, and returns whether it was. If it is at this distance, its effects
  // become change(effects).
  template <class Change>
  bool add(uint32_t key, int distance, Change change) {
    const uint32_t tag = key << 4 | distance;
    Bucket* bucket = &home(key);
    for (int tries = 0; tries < kMaxProbes; ++tries, bucket = after(bucket)) {
      const unsigned own = Portable::matches(bucket->tags, key);
      if (const unsigned slots = own ? own : Portable::matches(bucket->tags, 0)) {
        const int slot = std::countr_zero(slots);
        if (!own) bucket->tags[slot] = tag;
        if (bucket->tags[slot] == tag) bucket->set_effects(slot, change(bucket->effects_of(slot)));
        return !own;
      }
      bucket->overflowed |= 1ull << key % 64;
    }
    return false;  // the table is too small, which the depth counts will show
  }

 private:
  static constexpr int kMaxProbes = 64;
  Bucket* after(const Bucket* bucket) const {
    const size_t next = bucket - buckets.data() + 1;
    return &buckets[next == buckets.size() ? 0 : next];
  }
};

// A Bloom filter that extends the phase 1 table by one move. It passes every coset within that
// depth, and a few false positives.
struct Phase1Filter {
  std::span<uint64_t> words;

  uint64_t& home(uint32_t key) const { return slot_for(words, hash_of(key)); }
  bool passes(uint32_t key) const { return (~home(key) & bits(key)) == 0; }
  void add(uint32_t key) {
    std::atomic_ref(home(key)).fetch_or(bits(key), std::memory_order_relaxed);
  }

 private:
  static uint64_t bits(uint32_t key) {
    const uint64_t hash = hash_of(key);
    return 1ull << (hash >> 14 & 63) | 1ull << (hash >> 20 & 63) | 1ull << (hash >> 26 & 63);
  }
};

// The phase 2 pruning table, a lossy hash table with no keys. A cube hashes to two of the sixteen
// nibbles of one word. A nibble holds depth + 1 - distance for the nearest cube that hashes to it,
// or 0 if none does. So a collision only weakens the lower bound.
struct Phase2Table {
  std::span<uint64_t> words;
  int depth;

  static uint64_t hash(uint64_t key) { return hash_of(hash_of(key) >> 32 ^ key); }
  uint64_t& home(uint64_t hash) const { return slot_for(words, hash); }

  int bound(uint64_t hash) const {
    const uint64_t word = home(hash);
    return depth + 1 - int(std::min(word >> first(hash) & 15, word >> second(hash) & 15));
  }

  // Nearer cubes must be added first. Threads may add cubes of one distance at once.
  void add(uint64_t hash, int distance) {
    const std::atomic_ref slot(home(hash));
    const uint64_t word = slot.load(std::memory_order_relaxed);
    uint64_t new_bits = 0;
    for (const int shift : {first(hash), second(hash)}) {
      new_bits |= uint64_t(!(word >> shift & 15)) * (depth + 1 - distance) << shift;
    }
    // A test for no new bits would be mispredicted so often that it would cost more than this.
    slot.fetch_or(new_bits, std::memory_order_relaxed);
  }

 private:
  static int first(uint64_t hash) { return hash >> 26 & 60; }
  static int second(uint64_t hash) { return hash >> 22 & 60; }
};

// The three tables, laid over the memory that follows the Coordinates.
struct PruningTables {
  Phase1Table phase1;
  Phase1Filter filter;
  Phase2Table phase2;
  int phase1_depth;

  static bool accepts(const unshuffle_two_phase_table& table) {
    const auto is_size = [](int32_t bytes) { return bytes > 0 && bytes % 64 == 0; };
    const auto is_depth = [](int32_t depth) { return depth > 0 && depth <= kMaxTableDepth; };
    return table.memory && is_size(table.phase1_bytes) && is_size(table.filter_bytes) &&
           is_size(table.phase2_bytes) && is_depth(table.phase1_depth) &&
           is_depth(table.phase2_depth);
  }

  explicit PruningTables(const unshuffle_two_phase_table& table)
      : phase1_depth(table.phase1_depth) {
    char* next = static_cast<char*>(table.memory) + UNSHUFFLE_COORDINATES_BYTES;
    const auto take = [&]<class Slot>(std::span<Slot>& part, size_t bytes) {
      part = {reinterpret_cast<Slot*>(next), bytes / sizeof(Slot)};
      next += bytes;
    };
    take(phase1.buckets, table.phase1_bytes);
    take(filter.words, table.filter_bytes);
    take(phase2.words, table.phase2_bytes);
    phase2.depth = table.phase2_depth;
  }
};

}  // namespace unshuffle::cube
