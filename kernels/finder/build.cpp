// The backward half of the bidirectional search: breadth-first from the goals, into a table.
#include "common/compiler.h"
#include "common/job.h"
#include "finder/distances.h"
#include "finder/space.h"

namespace unshuffle::finder {
namespace {

// The positions to expand, without duplicates and in the order found. The pruning table holds only
// part of their hashes, so it can't give them back.
class VisitedSet {
 public:
  explicit VisitedSet(uint32_t capacity) : capacity_(capacity), slots_(2 * size_t(capacity)) {
    positions_.reserve(capacity);
  }

  size_t size() const { return positions_.size(); }
  bool is_full() const { return size() == capacity_; }
  const Position& operator[](size_t number) const { return positions_[number]; }

  void prefetch(uint64_t hash) const { prefetch_line(&slots_[home(hash)]); }

  // Returns false if the position is there already.
  bool add(const Position& position, uint64_t hash) {
    size_t at = home(hash);
    for (; slots_[at]; at = at + 1 == slots_.size() ? 0 : at + 1) {
      if (positions_[slots_[at] - 1] == position) return false;
    }
    positions_.push_back(position);
    slots_[at] = uint32_t(size());
    return true;
  }

 private:
  size_t home(uint64_t hash) const { return size_t((hash >> 32) * slots_.size() >> 32); }

  uint32_t capacity_;
  std::vector<uint32_t> slots_;  // a position's number plus one, or 0
  std::vector<Position> positions_;
};

class MaskedTableBuild : public Job {
 public:
  using Request = unshuffle_find_build_request;

  static bool accepts(const Request& request) {
    return Space::accepts(request.space) && Table::accepts(request.table, request.table_size) &&
           request.radius >= 0 && request.radius <= UNSHUFFLE_FIND_MAX_RADIUS &&
           request.most_kept > uint32_t(request.space.goal_count) && request.most_kept >> 30 == 0;
  }

  explicit MaskedTableBuild(const Request& request)
      : space_(request.space),
        radius_(request.radius),
        header_(*reinterpret_cast<unshuffle_find_header*>(request.table)),
        table_(reinterpret_cast<uint64_t*>(request.table), request.table_size),
        visited_(request.most_kept) {}

 private:
  using Table = PruningTable<uint64_t>;
  static constexpr size_t kBatch = 64;

  Task run() override {
    header_.radius = -1;
    int max_cost = 0;
    for (const Generator& generator : space_.generators)
      max_cost = std::max(max_cost, generator.cost);
    for (int distance = 0; storing_ && distance <= radius_; ++distance) {
      // The last layer is most of the table and is never expanded, so its positions are not stored.
      storing_ = distance < radius_;
      layer_starts_.push_back(visited_.size());
      if (distance == 0) {
        co_await add_goals();
      } else {
        co_await add_layer(distance);
      }
      if (is_full()) break;
      header_.radius = distance;
      if (storing_ && distance >= max_cost &&
          layer_starts_[distance - max_cost + 1] == visited_.size()) {
        header_.complete = 1;
        break;
      }
    }
  }

  Task add_goals() {
    for (const Position& goal : space_.goals) {
      add(goal, goal.hash(), 0);
      co_await yield();
    }
  }

  Task add_layer(int distance) {
    for (const Generator& generator : space_.generators) {
      if (generator.cost > distance) continue;
      const size_t end = layer_starts_[distance - generator.cost + 1];
      for (size_t at = layer_starts_[distance - generator.cost]; at < end && !is_full();
           at += kBatch) {
        add_batch(generator, at, std::min(kBatch, end - at), distance);
        fraction = double(entries_) / double(table_.capacity());
        co_await yield();
      }
    }
  }

  // Prefetches for the whole batch first, so that the cache misses overlap.
  void add_batch(const Generator& generator, size_t first, size_t count, int distance) {
    std::array<Position, kBatch> positions;
    std::array<uint64_t, kBatch> hashes;
    for (size_t at = 0; at < count; ++at) {
      positions[at] = generator(visited_[first + at]);
      hashes[at] = positions[at].hash();
      table_.prefetch(hashes[at]);
      if (storing_) visited_.prefetch(hashes[at]);
    }
    for (size_t at = 0; at < count; ++at) add(positions[at], hashes[at], distance);
  }

  void add(const Position& position, uint64_t hash, int distance) {
    if (visited_.is_full()) storing_ = false;
    if (is_full() || (storing_ && !visited_.add(position, hash))) return;
    const bool entered = table_.add(hash, distance);
    entries_ += entered;
    header_.counts[distance] += entered || storing_;
  }

  bool is_full() const { return entries_ >= table_.capacity(); }

  const Space space_;
  const int radius_;
  unshuffle_find_header& header_;
  Table table_;
  uint64_t entries_ = 0;
  VisitedSet visited_;
  bool storing_ = true;  // whether visited_ holds every position so far
  std::vector<size_t>
      layer_starts_;  // for each distance, the index of its first position in visited_
};

}  // namespace
}  // namespace unshuffle::finder

unshuffle_job* unshuffle_find_build(const unshuffle_find_build_request* request) {
  return unshuffle::start<unshuffle::finder::MaskedTableBuild>(request);
}
