// The half of the search that starts at the goal: breadth-first, into a table of distances.
#include "common/job.h"
#include "finder/distances.h"
#include "finder/space.h"

namespace unshuffle::finder {
namespace {

// Whole positions, each once, in the order they came.
class Kept {
 public:
  explicit Kept(uint32_t most) : most_(most), slots_(2 * size_t(most)) { positions_.reserve(most); }

  size_t size() const { return positions_.size(); }
  bool is_full() const { return size() == most_; }
  const Position& operator[](size_t number) const { return positions_[number]; }

  void prefetch(uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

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

  uint32_t most_;
  std::vector<uint32_t> slots_;  // a position's number plus one, or 0
  std::vector<Position> positions_;
};

class Build : public Job {
 public:
  using Request = unshuffle_find_build_request;

  static bool accepts(const Request& request) {
    return Space::accepts(request.space) && Table::accepts(request.table, request.table_size) &&
           request.radius >= 0 && request.radius <= UNSHUFFLE_FIND_MAX_RADIUS &&
           request.most_kept > uint32_t(request.space.goal_count) && request.most_kept >> 30 == 0;
  }

  explicit Build(const Request& request)
      : space_(request.space),
        radius_(request.radius),
        header_(*reinterpret_cast<unshuffle_find_header*>(request.table)),
        table_(reinterpret_cast<uint64_t*>(request.table), request.table_size),
        kept_(request.most_kept) {}

 private:
  using Table = Distances<uint64_t>;
  static constexpr size_t kBatch = 64;

  Work run() override {
    header_.radius = -1;
    int dearest = 0;
    for (const Generator& generator : space_.generators)
      dearest = std::max(dearest, generator.cost);
    for (int distance = 0; keeping_ && distance <= radius_; ++distance) {
      // The outermost layer is most of the table, and nothing grows from it.
      keeping_ = distance < radius_;
      firsts_.push_back(kept_.size());
      if (distance == 0) {
        co_await add_goals();
      } else {
        co_await add_layer(distance);
      }
      if (is_full()) break;
      header_.radius = distance;
      if (keeping_ && distance >= dearest && firsts_[distance - dearest + 1] == kept_.size()) {
        header_.complete = 1;
        break;
      }
    }
  }

  Work add_goals() {
    for (const Position& goal : space_.goals) {
      add(goal, goal.hash(), 0);
      co_await breathe();
    }
  }

  Work add_layer(int distance) {
    for (const Generator& generator : space_.generators) {
      if (generator.cost > distance) continue;
      const size_t end = firsts_[distance - generator.cost + 1];
      for (size_t at = firsts_[distance - generator.cost]; at < end && !is_full(); at += kBatch) {
        add_batch(generator, at, std::min(kBatch, end - at), distance);
        fraction = double(entries_) / double(table_.room());
        co_await breathe();
      }
    }
  }

  // In two passes, so that the waits for memory overlap.
  void add_batch(const Generator& generator, size_t first, size_t count, int distance) {
    std::array<Position, kBatch> positions;
    std::array<uint64_t, kBatch> hashes;
    for (size_t at = 0; at < count; ++at) {
      positions[at] = generator(kept_[first + at]);
      hashes[at] = positions[at].hash();
      table_.prefetch(hashes[at]);
      if (keeping_) kept_.prefetch(hashes[at]);
    }
    for (size_t at = 0; at < count; ++at) add(positions[at], hashes[at], distance);
  }

  void add(const Position& position, uint64_t hash, int distance) {
    if (kept_.is_full()) keeping_ = false;
    if (is_full() || (keeping_ && !kept_.add(position, hash))) return;
    const bool entered = table_.add(hash, distance);
    entries_ += entered;
    header_.counts[distance] += entered || keeping_;
  }

  bool is_full() const { return entries_ >= table_.room(); }

  const Space space_;
  const int radius_;
  unshuffle_find_header& header_;
  Table table_;
  uint64_t entries_ = 0;
  Kept kept_;
  bool keeping_ = true;         // whether every position so far is kept
  std::vector<size_t> firsts_;  // for each distance, the number of its first kept position
};

}  // namespace
}  // namespace unshuffle::finder

unshuffle_job* unshuffle_find_build(const unshuffle_find_build_request* request) {
  return unshuffle::start<unshuffle::finder::Build>(request);
}
