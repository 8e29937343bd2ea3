// Fills a two-phase table, by breadth-first search from the goal of each phase.
#include <functional>
#include <memory>

#include "common/compiler.h"
#include "common/job.h"
#include "cube/axis_moves.h"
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
    return PruningTables::accepts(request.table) && AxisMoves::accepts(request.metric) &&
           request.threads > 0 && request.phase2_slots > 0 &&
           std::ranges::all_of(request.moves, is_well_formed) &&
           std::ranges::all_of(request.symmetries, is_well_formed) &&
           is_well_formed(request.urf_rotation) && (!request.vectors || has_vectors());
  }

  explicit TwoPhaseTableBuild(const unshuffle_two_phase_build& request)
      : request_(request),
        coordinates_(*static_cast<Coordinates*>(request.table.memory)),
        pruning_(request.table) {}

 private:
  Task run() override {
    coordinates_.fill(request_);
    moves_.emplace(coordinates_, request_.metric);
    co_await fill_phase1();
    if (!request_.for_metric_search) co_await fill_farther_moves();
    co_await fill_filter();
    co_await fill_phase2();
  }

  // Also records the steps that lead back from each entry, toward H.
  Task fill_phase1() {
    cosets_ = {coordinates_.key(Coset{}, 0)};
    pruning_.phase1.add(cosets_[0], 0, std::identity());
    Answer counts = {1};
    std::vector<std::pair<uint32_t, int>> neighbours;
    for (int distance = 1; distance <= pruning_.phase1_depth; ++distance) {
      const std::vector<uint32_t> previous(cosets_.begin() + inner_cosets_, cosets_.end());
      inner_cosets_ = cosets_.size();
      counts.push_back(0);
      for (size_t chunk = 0; chunk < chunks_in(previous.size()); ++chunk) {
        neighbours.clear();
        for_each_neighbour(
            chunk_of(std::span(previous), chunk), [&](uint32_t key, int step, int symmetry) {
              neighbours.emplace_back(key, moves_->conjugate[symmetry][AxisMoves::inverse(step)]);
              prefetch_line(&pruning_.phase1.home(key));
            });
        for (const auto& [key, back] : neighbours) {
          const auto add_back = [&, back = back](uint32_t effects) {
            return with_step(effects, back);
          };
          if (!pruning_.phase1.add(key, distance, add_back)) continue;
          cosets_.push_back(key);
          counts.back() += class_size(coordinates_.reducing_symmetries(coordinates_.coset_of(key)));
        }
        co_await yield();
      }
    }
    publish(counts);
  }

  uint32_t with_step(uint32_t effects, int step) const {
    if (request_.for_metric_search) return CloserSteps::with(effects, step);
    for_each_face_move(step, [&](int move) { effects |= 1 << move; });
    return effects;
  }

  // Calls visit(key, step, symmetry) for every key of every coset that is a step from one of
  // `keys`.
  template <class Visit>
  void for_each_neighbour(std::span<const uint32_t> keys, Visit visit) const {
    for (const uint32_t key : keys) {
      const Coset coset = coordinates_.coset_of(key);
      for_each_bit(moves_->steps, [&](int step) {
        const Coset next = moves_->after(coset, step);
        for_each_bit(coordinates_.reducing_symmetries(next), [&](int symmetry) {
          visit(coordinates_.key(next, symmetry), step, symmetry);
        });
      });
    }
  }

  // Only an entry short of the table's depth is ever visited with moves to spare.
  Task fill_farther_moves() {
    const auto inner = std::span(cosets_).first(inner_cosets_);
    auto fill_chunk = [&](int64_t chunk) {
      for (const uint32_t key : chunk_of(inner, chunk)) {
        const int distance = pruning_.phase1.find<Portable>(key).distance;
        const uint32_t farther = farther_moves(key, distance);
        pruning_.phase1.add(key, distance, [&](uint32_t closer) { return closer | farther; });
      }
    };
    co_await parallel_for(request_.threads, chunks_in(inner.size()), fill_chunk);
  }

  uint32_t farther_moves(uint32_t key, int distance) const {
    uint32_t after[kMoves], effects = 0;
    for (int move = 0; move < kMoves; ++move) {
      const Coset next = coordinates_.after(coordinates_.coset_of(key), move);
      after[move] =
          coordinates_.key(next, std::countr_zero(coordinates_.reducing_symmetries(next)));
      prefetch_line(&pruning_.phase1.home(after[move]));
    }
    for (int move = 0; move < kMoves; ++move) {
      if (pruning_.phase1.find<Portable>(after[move]).distance <= distance) continue;
      effects |= 1 << move | 1 << (kMoves + face_of(move));
    }
    return effects;
  }

  Task fill_filter() {
    auto fill_chunk = [&](int64_t chunk) {
      std::vector<uint32_t> neighbours;
      neighbours.reserve(kChunk * kAxisMoves);
      for_each_neighbour(chunk_of(std::span(cosets_), chunk), [&](uint32_t key, int, int) {
        neighbours.push_back(key);
        prefetch_line(&pruning_.filter.home(key));
      });
      for (const uint32_t key : neighbours) pruning_.filter.add(key);
      fraction = 0.1 + 0.3 * chunk / chunks_in(cosets_.size());
    };
    co_await parallel_for(request_.threads, chunks_in(cosets_.size()), fill_chunk);
    cosets_ = std::vector<uint32_t>();
  }

  // The moves of H that no others make at the same cost. They cost 1 or 2.
  AxisMoveSet phase2_generators(int cost) const {
    AxisMoveSet generators = 0;
    for_each_bit(kAxisMovesInH, [&](int move) {
      const bool is_needed =
          moves_->costs[move] == cost && !moves_->last_part_of(move, kAxisMovesInH);
      generators |= AxisMoveSet(is_needed) << move;
    });
    return generators;
  }

  Task fill_phase2() {
    Phase2Table& bounds = pruning_.phase2;
    co_await clear_seen();
    layers_.resize(bounds.depth);
    const uint64_t solved = coordinates_.key<Portable>(CubieCube::solved(), 0);
    bounds.add(bounds.hash(solved), 0);
    Answer counts = {keep_new({solved}, 0)};
    for (int distance = 1; distance <= bounds.depth; ++distance) {
      // The last depth is most of the work. It is never expanded, so it needs no duplicate check.
      const bool is_last = distance == bounds.depth;
      std::atomic<int32_t> count = 0;
      for (int cost = std::min(2, distance); cost >= 1; --cost) {
        const std::span<const uint64_t> previous = layers_[distance - cost];
        const AxisMoveSet generators = phase2_generators(cost);
        const size_t chunks = generators ? chunks_in(previous.size()) : 0;
        auto expand_chunk = [&](int64_t chunk) {
          auto keys = add_neighbours(chunk_of(previous, chunk), generators, distance);
          if (!is_last) count += keep_new(std::move(keys), distance);
          if (cost == 1 && is_last) fraction = 0.6 + 0.4 * chunk / chunks;
          if (cost == 1 && distance + 1 == bounds.depth) fraction = 0.4 + 0.2 * chunk / chunks;
        };
        co_await parallel_for(request_.threads, chunks, expand_chunk);
      }
      if (!is_last) counts.push_back(count);
    }
    publish(counts);
  }

  Task clear_seen() {
    constexpr size_t kPart = 1 << 16;
    const size_t slots = request_.phase2_slots;
    seen_.reset(new uint64_t[slots]);
    auto clear_part = [&](size_t part) {
      std::fill(&seen_[part * kPart], seen_.get() + std::min(slots, (part + 1) * kPart), 0);
    };
    co_await parallel_for(request_.threads, (slots + kPart - 1) / kPart, clear_part);
  }

  // Adds the cubes that weren't seen before to their layer. Returns how many positions they are.
  int32_t keep_new(std::vector<uint64_t> keys, int distance) {
    const std::span seen(seen_.get(), request_.phase2_slots);
    for (const uint64_t key : keys) prefetch_line(&slot_for(seen, Phase2Table::hash(key)));
    std::erase_if(keys, [&](uint64_t key) { return !insert(seen, key); });
    int32_t count = 0;
    for (const uint64_t key : keys) {
      count += class_size(coordinates_.reducing_symmetries(Coordinates::cube_of(key)));
    }
    const std::lock_guard lock(layers_lock_);
    layers_[distance].insert(layers_[distance].end(), keys.begin(), keys.end());
    return count;
  }

  // Adds the neighbours of some cubes to the phase 2 table, and returns their keys.
  std::vector<uint64_t> add_neighbours(std::span<const uint64_t> cubes, AxisMoveSet moves,
                                       int distance) {
#ifdef UNSHUFFLE_VECTORS
    if (request_.vectors) return add_neighbours_with_simd(cubes, moves, distance);
#endif
    return add_neighbours<Portable>(cubes, moves, distance);
  }

#ifdef UNSHUFFLE_VECTORS
  VECTOR_KERNEL std::vector<uint64_t> add_neighbours_with_simd(std::span<const uint64_t> cubes,
                                                               AxisMoveSet moves, int distance) {
    return add_neighbours<Simd>(cubes, moves, distance);
  }
#endif

  template <class Ops>
  std::vector<uint64_t> add_neighbours(std::span<const uint64_t> cubes, AxisMoveSet moves,
                                       int distance) {
    Phase2Table& bounds = pruning_.phase2;
    std::vector<uint64_t> keys;
    keys.reserve(2 * kChunk * std::popcount(moves));
    for (const uint64_t key : cubes) {
      const CubieCube cube = Coordinates::cube_of(key);
      for_each_bit(moves, [&](int move) {
        const CubieCube next = Ops::permute(cube, moves_->permutations[move]);
        for_each_bit(coordinates_.reducing_symmetries(next), [&](int symmetry) {
          keys.push_back(coordinates_.key<Ops>(next, symmetry));
          prefetch_line(&bounds.home(bounds.hash(keys.back())));
        });
      });
    }
    for (const uint64_t key : keys) bounds.add(bounds.hash(key), distance);
    return keys;
  }

  // Inserts a key by linear probing, and returns whether it is new. The set must not be full.
  static bool insert(std::span<uint64_t> set, uint64_t key) {
    size_t at = &slot_for(set, Phase2Table::hash(key)) - set.data();
    for (;; at = at + 1 == set.size() ? 0 : at + 1) {
      const std::atomic_ref slot(set[at]);
      uint64_t held = slot.load(std::memory_order_relaxed);
      if (!held && slot.compare_exchange_strong(held, key)) return true;
      if (held == key) return false;
    }
  }

  const unshuffle_two_phase_build request_;
  Coordinates& coordinates_;
  PruningTables pruning_;
  std::optional<AxisMoves> moves_;
  // The keys of the phase 1 table, nearest first. The inner ones are short of its depth.
  std::vector<uint32_t> cosets_;
  size_t inner_cosets_ = 0;
  // The keys of phase 2's cubes, as a hash set and by their distance.
  std::unique_ptr<uint64_t[]> seen_;
  std::vector<std::vector<uint64_t>> layers_;
  std::mutex layers_lock_;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_build_two_phase(const unshuffle_two_phase_build* request) {
  return unshuffle::start<unshuffle::cube::TwoPhaseTableBuild>(request);
}
