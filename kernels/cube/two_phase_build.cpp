// Fills a two-phase table, by breadth-first search from the goal of each phase.
#include "common/job.h"
#include "cube/pruning.h"

namespace unshuffle::cube {
namespace {

constexpr size_t kChunk = 64;  // positions whose neighbours are fetched from memory together

template <class Item>
std::span<Item> chunk_of(std::span<Item> items, size_t chunk) {
  return items.subspan(chunk * kChunk, std::min(kChunk, items.size() - chunk * kChunk));
}

size_t chunks_in(size_t count) { return (count + kChunk - 1) / kChunk; }

// How many positions a symmetry-reduced one counts for: the size of its corner coordinate's class.
int class_size(uint32_t reducing_symmetries) {
  return kSymmetries / std::popcount(reducing_symmetries);
}

class TwoPhaseTableBuild : public Job {
 public:
  static bool accepts(const unshuffle_two_phase_build& request) {
    return PruningTables::accepts(request.table) && request.threads > 0 &&
           request.phase2_slots > 0 && std::ranges::all_of(request.moves, is_well_formed) &&
           std::ranges::all_of(request.symmetries, is_well_formed) &&
           is_well_formed(request.urf_rotation);
  }

  explicit TwoPhaseTableBuild(const unshuffle_two_phase_build& request)
      : request_(request),
        coordinates_(*static_cast<Coordinates*>(request.table.memory)),
        pruning_(request.table) {}

 private:
  Task run() override {
    coordinates_.fill(request_);
    co_await fill_phase1();
    co_await fill_move_effects_and_filter();
    co_await fill_phase2();
  }

  Task fill_phase1() {
    std::vector<uint32_t> frontier = {coordinates_.key(Coset{}, 0)}, neighbours;
    pruning_.phase1.add(frontier[0], 0);
    Answer counts = {1};
    for (int distance = 1; distance <= pruning_.phase1_depth; ++distance) {
      const std::vector<uint32_t> previous = std::exchange(frontier, {});
      counts.push_back(0);
      for (size_t chunk = 0; chunk < chunks_in(previous.size()); ++chunk) {
        neighbours.clear();
        for (const uint32_t key : chunk_of(std::span(previous), chunk)) {
          for (int move = 0; move < kMoves; ++move) list_keys(key, move, neighbours);
        }
        for (const uint32_t key : neighbours) __builtin_prefetch(&pruning_.phase1.home(key));
        for (const uint32_t key : neighbours) {
          if (!pruning_.phase1.add(key, distance)) continue;
          frontier.push_back(key);
          counts.back() += class_size(coordinates_.reducing_symmetries(coordinates_.coset_of(key)));
        }
        co_await yield();
      }
    }
    publish(counts);
  }

  // Every key of the coset that a move leads to.
  void list_keys(uint32_t key, int move, std::vector<uint32_t>& keys) const {
    const Coset next = coordinates_.after(coordinates_.coset_of(key), move);
    for_each_bit(coordinates_.reducing_symmetries(next),
                 [&](int symmetry) { keys.push_back(coordinates_.key(next, symmetry)); });
  }

  // Records how each move changes the distance of each phase 1 entry, and adds the entries'
  // neighbours to the Bloom filter.
  Task fill_move_effects_and_filter() {
    const auto buckets = pruning_.phase1.buckets;
    auto fill_chunk = [&](int64_t chunk) {
      std::vector<uint32_t> neighbours;
      for (Phase1Table::Bucket& bucket : chunk_of(buckets, chunk)) {
        for (int slot = 0; slot < 8 && bucket.tags[slot]; ++slot) {
          const uint32_t tag = bucket.tags[slot],
                         effects = move_effects(tag >> 4, tag & 15, neighbours);
          std::memcpy(bucket.effects[slot], &effects, sizeof bucket.effects[slot]);
        }
      }
      for (const uint32_t key : neighbours) __builtin_prefetch(&pruning_.filter.home(key));
      for (const uint32_t key : neighbours) pruning_.filter.add(key);
      fraction = 0.05 + 0.5 * chunk / chunks_in(buckets.size());
    };
    co_await parallel_for(request_.threads, chunks_in(buckets.size()), fill_chunk);
  }

  uint32_t move_effects(uint32_t key, int distance, std::vector<uint32_t>& neighbours) const {
    uint32_t after[kMoves], effects = 0;
    for (int move = 0; move < kMoves; ++move) {
      list_keys(key, move, neighbours);
      after[move] = neighbours.back();
      __builtin_prefetch(&pruning_.phase1.home(after[move]));
    }
    for (int move = 0; move < kMoves; ++move) {
      const int next = pruning_.phase1.find<Portable>(after[move]).distance;
      effects |= (next != distance) << move | (next > distance) << (kMoves + face_of(move));
    }
    return effects;
  }

  Task fill_phase2() {
    Phase2Table& bounds = pruning_.phase2;
    std::vector<uint64_t> frontier = {coordinates_.key<Portable>(CubieCube::solved(), 0)}, seen;
    seen.reserve(request_.phase2_slots);
    while (seen.size() < size_t(request_.phase2_slots)) {
      seen.resize(std::min<size_t>(seen.size() + 65536, request_.phase2_slots));
      co_await yield();
    }
    insert(seen, frontier[0]);
    bounds.add(bounds.hash(frontier[0]), 0);
    Answer counts = {1};
    for (int distance = 1; distance < bounds.depth; ++distance) {
      const std::vector<uint64_t> previous = std::exchange(frontier, {});
      counts.push_back(0);
      for (size_t chunk = 0; chunk < chunks_in(previous.size()); ++chunk) {
        const std::vector<uint64_t> keys = add_neighbours(previous, chunk, distance);
        for (const uint64_t key : keys)
          __builtin_prefetch(&slot_for(std::span(seen), bounds.hash(key)));
        for (const uint64_t key : keys) {
          if (!insert(seen, key)) continue;
          frontier.push_back(key);
          counts.back() += class_size(coordinates_.reducing_symmetries(Coordinates::cube_of(key)));
        }
        if (distance + 1 == bounds.depth)
          fraction = 0.55 + 0.1 * chunk / chunks_in(previous.size());
        co_await yield();
      }
    }
    publish(counts);
    // The last depth is most of the work. It is never expanded, so it needs no duplicate check.
    auto add_chunk = [&](int64_t chunk) {
      add_neighbours(frontier, chunk, bounds.depth);
      fraction = 0.65 + 0.35 * chunk / chunks_in(frontier.size());
    };
    co_await parallel_for(request_.threads, chunks_in(frontier.size()), add_chunk);
  }

  // Adds the neighbours of one chunk of the frontier to the phase 2 table, and returns their keys.
  std::vector<uint64_t> add_neighbours(std::span<const uint64_t> frontier, size_t chunk,
                                       int distance) {
    Phase2Table& bounds = pruning_.phase2;
    std::vector<uint64_t> keys;
    for (const uint64_t key : chunk_of(frontier, chunk)) {
      const CubieCube cube = Coordinates::cube_of(key);
      for_each_bit(kPhase2Moves, [&](int move) {
        const CubieCube next = Portable::permute(cube, coordinates_.permutations[move]);
        for_each_bit(coordinates_.reducing_symmetries(next), [&](int symmetry) {
          keys.push_back(coordinates_.key<Portable>(next, symmetry));
          __builtin_prefetch(&bounds.home(bounds.hash(keys.back())));
        });
      });
    }
    for (const uint64_t key : keys) bounds.add(bounds.hash(key), distance);
    return keys;
  }

  // Inserts a key by linear probing, and returns whether it is new. The set must not be full.
  static bool insert(std::span<uint64_t> set, uint64_t key) {
    size_t at = &slot_for(set, Phase2Table::hash(key)) - set.data();
    while (set[at] && set[at] != key) at = at + 1 == set.size() ? 0 : at + 1;
    return std::exchange(set[at], key) != key;
  }

  const unshuffle_two_phase_build request_;
  Coordinates& coordinates_;
  PruningTables pruning_;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_build_two_phase(const unshuffle_two_phase_build* request) {
  return unshuffle::start<unshuffle::cube::TwoPhaseTableBuild>(request);
}
