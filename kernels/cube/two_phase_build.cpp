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

// A folded position stands for one position for each image of its corners.
int images_of(uint32_t folding) { return kSymmetries / std::popcount(folding); }

class Build : public Job {
 public:
  static bool accepts(const unshuffle_two_phase_build& request) {
    return Pruning::accepts(request.table) && request.threads > 0 && request.phase2_slots > 0 &&
           std::ranges::all_of(request.moves, is_well_formed) &&
           std::ranges::all_of(request.symmetries, is_well_formed) &&
           is_well_formed(request.next_axis);
  }

  explicit Build(const unshuffle_two_phase_build& request)
      : request_(request),
        coordinates_(*static_cast<Coordinates*>(request.table.memory)),
        pruning_(request.table) {}

 private:
  Work run() override {
    coordinates_.fill(request_);
    co_await grow_ball();
    co_await describe_ball();
    co_await bound_phase2();
  }

  Work grow_ball() {
    std::vector<uint32_t> shell = {coordinates_.key(Coset{}, 0)}, neighbours;
    pruning_.ball.add(shell[0], 0);
    Answer counts = {1};
    for (int distance = 1; distance <= pruning_.ball_radius; ++distance) {
      const std::vector<uint32_t> inner = std::exchange(shell, {});
      counts.push_back(0);
      for (size_t chunk = 0; chunk < chunks_in(inner.size()); ++chunk) {
        neighbours.clear();
        for (const uint32_t key : chunk_of(std::span(inner), chunk)) {
          for (int move = 0; move < kMoves; ++move) list_keys(key, move, neighbours);
        }
        for (const uint32_t key : neighbours) __builtin_prefetch(&pruning_.ball.home(key));
        for (const uint32_t key : neighbours) {
          if (!pruning_.ball.add(key, distance)) continue;
          shell.push_back(key);
          counts.back() += images_of(coordinates_.folding(coordinates_.coset_of(key)));
        }
        co_await breathe();
      }
    }
    publish(counts);
  }

  // Every key of the coset that a move leads to.
  void list_keys(uint32_t key, int move, std::vector<uint32_t>& keys) const {
    const Coset next = coordinates_.after(coordinates_.coset_of(key), move);
    for_each_bit(coordinates_.folding(next),
                 [&](int symmetry) { keys.push_back(coordinates_.key(next, symmetry)); });
  }

  // Notes what each move does to each coset of the ball, and makes the fringe on the way.
  Work describe_ball() {
    const auto buckets = pruning_.ball.buckets;
    auto describe_chunk = [&](int64_t chunk) {
      std::vector<uint32_t> neighbours;
      for (Ball::Bucket& bucket : chunk_of(buckets, chunk)) {
        for (int slot = 0; slot < 8 && bucket.tags[slot]; ++slot) {
          const uint32_t tag = bucket.tags[slot],
                         effects = describe(tag >> 4, tag & 15, neighbours);
          std::memcpy(bucket.effects[slot], &effects, sizeof bucket.effects[slot]);
        }
      }
      for (const uint32_t key : neighbours) __builtin_prefetch(&pruning_.fringe.home(key));
      for (const uint32_t key : neighbours) pruning_.fringe.add(key);
      fraction = 0.05 + 0.5 * chunk / chunks_in(buckets.size());
    };
    co_await for_each(request_.threads, chunks_in(buckets.size()), describe_chunk);
  }

  uint32_t describe(uint32_t key, int distance, std::vector<uint32_t>& neighbours) const {
    uint32_t after[kMoves], effects = 0;
    for (int move = 0; move < kMoves; ++move) {
      list_keys(key, move, neighbours);
      after[move] = neighbours.back();
      __builtin_prefetch(&pruning_.ball.home(after[move]));
    }
    for (int move = 0; move < kMoves; ++move) {
      const int next = pruning_.ball.find<Portable>(after[move]).distance;
      effects |= (next != distance) << move | (next > distance) << (kMoves + face_of(move));
    }
    return effects;
  }

  Work bound_phase2() {
    Phase2Bounds& bounds = pruning_.phase2;
    std::vector<uint64_t> shell = {coordinates_.key<Portable>(Cubies::solved(), 0)}, seen;
    seen.reserve(request_.phase2_slots);
    while (seen.size() < size_t(request_.phase2_slots)) {
      seen.resize(std::min<size_t>(seen.size() + 65536, request_.phase2_slots));
      co_await breathe();
    }
    is_new(seen, shell[0]);
    bounds.add(bounds.hash(shell[0]), 0);
    Answer counts = {1};
    for (int distance = 1; distance < bounds.radius; ++distance) {
      const std::vector<uint64_t> inner = std::exchange(shell, {});
      counts.push_back(0);
      for (size_t chunk = 0; chunk < chunks_in(inner.size()); ++chunk) {
        const std::vector<uint64_t> keys = add_neighbours(inner, chunk, distance);
        for (const uint64_t key : keys)
          __builtin_prefetch(&slot_for(std::span(seen), bounds.hash(key)));
        for (const uint64_t key : keys) {
          if (!is_new(seen, key)) continue;
          shell.push_back(key);
          counts.back() += images_of(coordinates_.folding(Coordinates::cube_of(key)));
        }
        if (distance + 1 == bounds.radius) fraction = 0.55 + 0.1 * chunk / chunks_in(inner.size());
        co_await breathe();
      }
    }
    publish(counts);
    // The last shell is most of the work, and needn't be remembered.
    auto add_chunk = [&](int64_t chunk) {
      add_neighbours(shell, chunk, bounds.radius);
      fraction = 0.65 + 0.35 * chunk / chunks_in(shell.size());
    };
    co_await for_each(request_.threads, chunks_in(shell.size()), add_chunk);
  }

  // Bounds the neighbours of one chunk of a shell, and returns their keys.
  std::vector<uint64_t> add_neighbours(std::span<const uint64_t> shell, size_t chunk,
                                       int distance) {
    Phase2Bounds& bounds = pruning_.phase2;
    std::vector<uint64_t> keys;
    for (const uint64_t key : chunk_of(shell, chunk)) {
      const Cubies cube = Coordinates::cube_of(key);
      for_each_bit(kPhase2Moves, [&](int move) {
        const Cubies next = Portable::permute(cube, coordinates_.permutations[move]);
        for_each_bit(coordinates_.folding(next), [&](int symmetry) {
          keys.push_back(coordinates_.key<Portable>(next, symmetry));
          __builtin_prefetch(&bounds.home(bounds.hash(keys.back())));
        });
      });
    }
    for (const uint64_t key : keys) bounds.add(bounds.hash(key), distance);
    return keys;
  }

  // Adds a key to a hashed set with room to spare.
  static bool is_new(std::span<uint64_t> set, uint64_t key) {
    size_t at = &slot_for(set, Phase2Bounds::hash(key)) - set.data();
    while (set[at] && set[at] != key) at = at + 1 == set.size() ? 0 : at + 1;
    return std::exchange(set[at], key) != key;
  }

  const unshuffle_two_phase_build request_;
  Coordinates& coordinates_;
  Pruning pruning_;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_build_two_phase(const unshuffle_two_phase_build* request) {
  return unshuffle::start<unshuffle::cube::Build>(request);
}
