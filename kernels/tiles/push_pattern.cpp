// Builds a pattern database for pushes, by Dijkstra's algorithm backwards from the goal. Costs are
// small whole numbers, so the table is its own queue: it is scanned once for each distance.
#include <algorithm>
#include <cstring>

#include "common/job.h"
#include "tiles/push.h"

namespace unshuffle::tiles::pushes {
namespace {

using Request = unshuffle_push_pattern_request;

constexpr int kFar = 255;
constexpr size_t kChunk = 1 << 15;  // entries between yields

class PatternBuild : public Job {
 public:
  static bool accepts(const Request& request) {
    if (!fits(request.width, request.height) || !request.table || !request.costs) return false;
    if (request.tiles < 1 || request.tiles > UNSHUFFLE_PUSH_GROUP || !request.ends) return false;
    const int size = request.width * request.height;
    const uint8_t *homes = request.homes, *end = homes + request.tiles;
    return request.tiles < size && std::all_of(
                                       homes, end,
                                       [&](int home) {
                                         return home < size && !request.ends[home] &&
                                                std::count(homes, end, home) == 1;
                                       });
  }

  explicit PatternBuild(const Request& request)
      : request_(request), grid_{request.width, request.height}, size_(grid_.cells()) {
    entries_ = kAxes * size_;
    for (int tile = 0; tile < request.tiles; ++tile) entries_ *= size_ - tile;
  }

 private:
  Task run() override {
    for (size_t first = 0; first < entries_; first += kChunk) {
      std::memset(request_.table + first, kFar, std::min(kChunk, entries_ - first));
      co_await yield();
    }
    with_constant(request_.tiles, [&]<int tiles>() { mark_goals<tiles>(); });
    const double states = double(entries_) / size_ * (size_ - request_.tiles);
    for (int distance = 0; distance <= farthest_; ++distance) {
      for (size_t first = 0; first < entries_; first += kChunk) {
        with_constant(request_.tiles, [&]<int tiles>() { settle<tiles>(distance, first); });
        fraction = nodes / states;
        co_await yield();
      }
    }
  }

  template <int tiles>
  void mark_goals() {
    Placement homes;
    std::ranges::copy(request_.homes, homes.begin());
    for (int blank = 0; blank < size_; ++blank) {
      if (!request_.ends[blank]) continue;
      for (const int axis : {kVertical, kHorizontal}) {
        request_.table[entry_of(rank_of<tiles>(homes, size_), axis, blank, size_)] = 0;
      }
    }
  }

  // Expands the entries of one chunk that are at this distance.
  template <int tiles>
  void settle(int distance, size_t first) {
    const uint8_t* end = request_.table + std::min(first + kChunk, entries_);
    uint64_t expanded = 0;
    for (const uint8_t* at = request_.table + first;
         (at = static_cast<const uint8_t*>(std::memchr(at, distance, end - at))); ++at) {
      const size_t scanned = at - request_.table;
      for (passed_.push_back(scanned); !passed_.empty(); ++expanded) {
        const size_t entry = passed_.back();
        passed_.pop_back();
        expand<tiles>(entry, distance, scanned);
      }
    }
    nodes += expanded;
  }

  // A push is its own inverse, so the boards before this one lie along the other axis.
  template <int tiles>
  void expand(size_t entry, int distance, size_t scanned) {
    const size_t rank = entry / (kAxes * size_);
    const int within = entry - rank * kAxes * size_;
    const int axis = within < size_ ? kHorizontal : kVertical, blank = within % size_;
    if (rank != decoded_rank_) decode<tiles>(rank);
    for (const auto [step, length] : rays(grid_, blank, axis)) {
      Placement cells = decoded_;
      size_t moved_rank = rank;
      for (int pushed = 1, own = 0; pushed <= length; ++pushed) {
        const int cell = blank + pushed * step;
        if (const int tile = tile_in_[cell]; tile != kOutside) {
          cells[tile] = cell - step;
          moved_rank = rank_of<tiles>(cells, size_);
          ++own;
        }
        const int total = distance + request_.costs[pushed * (tiles + 1) + own];
        const size_t before = entry_of(moved_rank, axis, cell, size_);
        if (total >= request_.table[before]) continue;
        request_.table[before] = total;
        farthest_ = std::max(farthest_, total);
        if (total == distance && before < scanned) passed_.push_back(before);
      }
    }
  }

  // The inverse of rank_of.
  template <int tiles>
  void decode(size_t rank) {
    decoded_rank_ = rank;
    for (int tile = tiles - 1; tile >= 0; --tile) {
      decoded_[tile] = rank % (size_ - tile);
      rank /= size_ - tile;
      for (int later = tile + 1; later < tiles; ++later) {
        decoded_[later] += decoded_[later] >= decoded_[tile];
      }
    }
    tile_in_.fill(kOutside);
    for (int tile = 0; tile < tiles; ++tile) tile_in_[decoded_[tile]] = tile;
  }

  const Request request_;
  const Grid grid_;
  const int size_;
  size_t entries_, decoded_rank_ = SIZE_MAX;
  Placement decoded_{};
  std::array<int8_t, UNSHUFFLE_PUSH_CELLS> tile_in_;
  std::vector<size_t> passed_;  // reached at no cost, after the scan had passed them
  int farthest_ = 0;
};

}  // namespace
}  // namespace unshuffle::tiles::pushes

unshuffle_job* unshuffle_push_build_pattern(const unshuffle_push_pattern_request* request) {
  return unshuffle::start<unshuffle::tiles::pushes::PatternBuild>(request);
}
