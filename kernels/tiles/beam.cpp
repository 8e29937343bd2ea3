// Beam search: breadth-first search that keeps only the best-evaluated boards at each depth.
//
// Boards are bucketed by the blank's cell. Duplicates then meet in one small hash table, the
// geometry is the same all through an inner loop, and buckets can be filled on different threads. A
// bucket is filled from its four neighbours, which are of the other colour of the chessboard, so
// one array of buckets holds both the old depth and the new.
#include <algorithm>
#include <bit>
#include <chrono>
#include <climits>
#include <cstring>
#include <numeric>

#include "common/compiler.h"
#include "common/job.h"
#include "tiles/beam_evaluator.h"

namespace unshuffle::tiles::suboptimal {
namespace {

// A score is an evaluation, with a few bits of hash below it to break ties. Lower is better.
constexpr int kTieBits = 4;
constexpr int32_t kNoChild = INT32_MAX;
constexpr int kChunk = 16;              // boards are copied in whole chunks of bytes
constexpr int kCutOffSamples = 1024;    // about how many boards set a depth's cut-offs
constexpr int kMinBeamWidth = 64;       // a time limit never narrows the beam below this
constexpr int kBoardsPerThread = 1500;  // fewer take less time than starting a thread
constexpr int kPublishEvery = 8;        // depths between samples for tuning
constexpr int kStalledAfter = 200;      // give up after this many depths with no nearer board

struct Entry {
  std::array<int32_t, kMoves> scores;  // of the board after each move
  uint32_t hash;
  int32_t distance;  // Manhattan
};

// The boards of one depth that have the blank in one cell.
struct alignas(64) Bucket {
  int size = 0;
  std::vector<Entry> entries;
  std::vector<Home> boards;
  int32_t cut_off = kNoChild;  // the worst score that may enter
  std::vector<uint32_t> seen;  // recent hashes, of earlier depths too
  // Parent pointers, at one bit a child. history[depth / 2] has a bit for each board of each
  // neighbouring bucket, set if its child was kept. Children are stored in the order of these bits.
  struct ParentLinks {
    std::array<int, kMoves> first_child;
    std::array<std::vector<uint64_t>, kMoves> kept;
  };
  std::vector<ParentLinks> history;
  int least_distance = INT_MAX, nearest = 0;  // the board with the least Manhattan distance
};

// Fetching a stretch of memory in order costs far less than missing the cache here and there in it.
template <class Item>
void prefetch(const std::vector<Item>& items, size_t first, size_t count) {
  const char* bytes = reinterpret_cast<const char*>(items.data());
  const size_t end = std::min(first + count, items.size()) * sizeof(Item);
  for (size_t at = first * sizeof(Item); at < end; at += 64) prefetch_line(bytes + at);
}

int nth_set_bit(const std::vector<uint64_t>& words, int n) {
  int word = 0;
  for (; std::popcount(words[word]) <= n; ++word) n -= std::popcount(words[word]);
  uint64_t bits = words[word];
  for (; n > 0; --n) bits &= bits - 1;
  return word * 64 + std::countr_zero(bits);
}

// Keeps the `keep` lowest scores from index `first` on. Returns the cut-off: the highest that is
// kept, or one that passes every score if none was dropped.
int32_t keep_lowest(std::vector<int32_t>& scores, size_t first, size_t keep) {
  if (scores.size() - first <= keep) return kNoChild - 1;
  std::nth_element(scores.begin() + first, scores.begin() + first + keep - 1, scores.end());
  scores.resize(first + keep);
  return scores.back();
}

class BeamSearch : public Job {
 public:
  static bool accepts(const unshuffle_beam_request& request) {
    const auto fits = [](int side) { return 2 <= side && side <= UNSHUFFLE_BEAM_SIDE; };
    if (!fits(request.width) || !fits(request.height)) return false;
    const Grid grid{request.width, request.height};
    return grid.holds(request.blank) && request.starts && 1 <= request.start_count &&
           request.start_count <= 100'000 &&
           std::all_of(request.starts, request.starts + request.start_count * grid.cells(),
                       [&](int home) { return grid.holds(home); }) &&
           Evaluator::accepts(request.costs) && 1 <= request.beam_width &&
           request.beam_width <= 1 << 23 && 1 <= request.quota_factor &&
           request.quota_factor <= 100 && request.max_length >= 0 && request.samples >= 0 &&
           request.threads >= 1;
  }

  explicit BeamSearch(const unshuffle_beam_request& request)
      : request_(request),
        grid_{request.width, request.height},
        stride_((grid_.cells() + kChunk - 1) / kChunk * kChunk),
        evaluator_(grid_, request.costs),
        buckets_(grid_.cells()) {
    for (int cell = 0; cell < grid_.cells(); ++cell) {
      cells_of_colour_[grid_.distance(cell, request.blank) % 2].push_back(cell);
    }
    Bucket& bucket = buckets_[request.blank];
    reserve(bucket, request.start_count);
    for (int start = 0; start < request.start_count; ++start) {
      Home* board = &bucket.boards[start * stride_];
      std::copy_n(request.starts + start * grid_.cells(), grid_.cells(), board);
      append(bucket, request.blank, kMoves, evaluator_.value(board, request.blank),
             evaluator_.hash(board, request.blank), evaluator_.distance(board, request.blank));
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  Task run() override {
    auto fill_one = [&](int64_t index) { fill_bucket(live_cells()[index]); };
    for (note_nearest(); should_continue(); note_nearest()) {
      const int beam_width = affordable_width();
      ++depth_;
      set_cut_offs(beam_width);
      const int cells = live_cells().size();
      const int threads =
          std::clamp(beam_width / kBoardsPerThread, 1, std::min(request_.threads, cells));
      co_await parallel_for(threads, cells, fill_one);
      nodes += live_boards();
      if (depth_ % kPublishEvery == 0) publish_samples();
    }
    publish(path_to_nearest());
  }

  bool should_continue() const {
    return nearest_.distance > 0 && live_boards() > 0 && depth_ < request_.max_length &&
           depth_ - nearest_.depth < kStalledAfter;
  }

  const std::vector<int>& live_cells() const { return cells_of_colour_[depth_ % 2]; }

  int live_boards() const {
    return std::accumulate(live_cells().begin(), live_cells().end(), 0,
                           [&](int sum, int cell) { return sum + buckets_[cell].size; });
  }

  // Shares the time that is left among the depths that are left, at the pace of the last few.
  int affordable_width() {
    if (!(request_.seconds > 0)) return request_.beam_width;
    const double now = std::chrono::duration<double>(Clock::now() - started_).count();
    recent_seconds_ = 0.8 * recent_seconds_ + now - last_depth_at_;
    recent_width_ = 0.8 * recent_width_ + std::min(beam_width_, 2 * live_boards());
    last_depth_at_ = now;
    const double share = (request_.seconds - now) / (request_.max_length - depth_ + 2);
    const double affordable = share * recent_width_ / std::max(recent_seconds_, 1e-6);
    return beam_width_ =
               std::min<double>(request_.beam_width, std::max<double>(affordable, kMinBeamWidth));
  }

  // From a sample of the children, finds the cut-off scores that admit about `beam_width` of them,
  // and no more than its quota to any bucket.
  void set_cut_offs(int beam_width) {
    const int every = 1 + beam_width / kCutOffSamples;
    quota_ = 1 + request_.quota_factor * beam_width / live_cells().size();
    sample_.clear();
    for (const int cell : live_cells()) {
      const size_t first = sample_.size();
      for (int back = 0; back < kMoves; ++back) {
        const int parent_cell = evaluator_.blank_cell(cell).slides[back].from;
        if (parent_cell == kOutside) continue;
        const Bucket& parents = buckets_[parent_cell];
        for (int index = 0; index < parents.size; index += every) {
          const int32_t score = parents.entries[index].scores[opposite(back)];
          if (score != kNoChild) sample_.push_back(score);
        }
      }
      buckets_[cell].cut_off = keep_lowest(sample_, first, 1 + quota_ / every);
    }
    const int32_t overall = keep_lowest(sample_, 0, 1 + beam_width / every);
    for (const int cell : live_cells()) {
      buckets_[cell].cut_off = std::min(buckets_[cell].cut_off, overall);
    }
  }

  // Refills the bucket of `cell` with those children of its neighbours that pass the cut-off.
  void fill_bucket(int cell) {
    Bucket& bucket = buckets_[cell];
    bucket.size = 0;
    const size_t slots = std::bit_ceil(size_t(4) * quota_);
    if (bucket.seen.size() < slots) bucket.seen.assign(slots, 0);
    prefetch(bucket.seen, 0, bucket.seen.size());
    Bucket::ParentLinks& links = bucket.history.emplace_back();
    for (int back = 0; back < kMoves; ++back) {
      links.first_child[back] = bucket.size;
      const int parent_cell = evaluator_.blank_cell(cell).slides[back].from;
      if (parent_cell == kOutside) continue;
      const Bucket& parents = buckets_[parent_cell];
      links.kept[back].resize((parents.size + 63) / 64);
      for (int first = 0; first < parents.size; first += 64) {
        links.kept[back][first / 64] = take_children(cell, back, parent_cell, first);
      }
    }
  }

  // Takes the children of up to 64 boards from `first` on. Returns a bit for each that it took.
  uint64_t take_children(int cell, int back, int parent_cell, int first) {
    Bucket& bucket = buckets_[cell];
    const Bucket& parents = buckets_[parent_cell];
    const int move = opposite(back), count = std::min(64, parents.size - first);
    const Entry* entries = &parents.entries[first];
    const Home* boards = &parents.boards[size_t(first) * stride_];
    const Evaluator::TileEffect* tiles =
        evaluator_.blank_cell(parent_cell).slides[move].tiles.data();
    const int moves_left = request_.max_length - depth_;

    uint64_t passing = 0, kept = 0;
    for (int index = 0; index < count; ++index) {
      passing |= uint64_t(entries[index].scores[move] <= bucket.cut_off) << index;
    }
    for (; passing; passing &= passing - 1) {
      const int index = std::countr_zero(passing);
      const Evaluator::TileEffect& tile = tiles[boards[index * stride_ + cell]];
      const uint32_t hash = entries[index].hash ^ tile.hash_change;
      uint32_t& slot = bucket.seen[hash & (bucket.seen.size() - 1)];
      const bool within_bound = entries[index].distance + tile.distance_change <= moves_left;
      kept |= uint64_t((slot != hash) & within_bound) << index;
      slot = hash;
    }
    reserve(bucket, bucket.size + std::popcount(kept));
    prefetch(parents.entries, first + 64, 64);
    prefetch(parents.boards, size_t(first + 64) * stride_, 64 * stride_);
    for (uint64_t rest = kept; rest; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      const Entry& parent = entries[index];
      const Home* old_board = boards + index * stride_;
      Home* board = &bucket.boards[size_t(bucket.size) * stride_];
      for (int at = 0; at < stride_; at += kChunk) std::memcpy(board + at, old_board + at, kChunk);
      board[parent_cell] = old_board[cell];
      board[cell] = old_board[parent_cell];
      const Evaluator::TileEffect& tile = tiles[old_board[cell]];
      append(bucket, cell, back, parent.scores[move] >> kTieBits, parent.hash ^ tile.hash_change,
             parent.distance + tile.distance_change);
    }
    return kept;
  }

  void reserve(Bucket& bucket, size_t size) const {
    if (size <= bucket.entries.size()) return;
    bucket.entries.resize(size + 64);
    bucket.boards.resize(bucket.entries.size() * stride_);
  }

  // Appends the board already written just past the bucket's end, and scores its children. `back`
  // is the move that would return to its parent, and is left out.
  void append(Bucket& bucket, int cell, int back, int value, uint32_t hash, int distance) const {
    const Home* board = &bucket.boards[size_t(bucket.size) * stride_];
    const Evaluator::BlankCell& blank_cell = evaluator_.blank_cell(cell);
    const int tie = hash >> (32 - kTieBits);
    const auto open = [&](Move move) {
      return move != back && blank_cell.slides[move].from != kOutside;
    };
    const auto score = [&](int change) { return (value + change) << kTieBits | tie; };
    if (distance < bucket.least_distance)
      bucket.least_distance = distance, bucket.nearest = bucket.size;
    bucket.entries[bucket.size++] = {
        {open(kUp) ? score(evaluator_.change<kUp>(blank_cell, board)) : kNoChild,
         open(kDown) ? score(evaluator_.change<kDown>(blank_cell, board)) : kNoChild,
         open(kLeft) ? score(evaluator_.change<kLeft>(blank_cell, board)) : kNoChild,
         open(kRight) ? score(evaluator_.change<kRight>(blank_cell, board)) : kNoChild},
        hash,
        distance};
  }

  void note_nearest() {
    for (const int cell : live_cells()) {
      const Bucket& bucket = buckets_[cell];
      if (bucket.least_distance >= nearest_.distance) continue;
      nearest_ = {bucket.least_distance, depth_, cell, bucket.nearest};
    }
  }

  Answer path_to_nearest() const {
    auto [distance, depth, cell, index] = nearest_;
    Answer answer(2 + depth);
    for (; depth > 0; --depth) {
      const Bucket::ParentLinks& links = buckets_[cell].history[(depth - 1) / 2];
      int back = kMoves - 1;
      while (links.first_child[back] > index) --back;
      index = nth_set_bit(links.kept[back], index - links.first_child[back]);
      cell = grid_.neighbour(cell, back);
      answer[1 + depth] = opposite(back);
    }
    answer[0] = index, answer[1] = distance;
    return answer;
  }

  void publish_samples() {
    if (request_.samples == 0) return;
    const int every = 1 + live_boards() / request_.samples;
    int index = depth_ * 7919 % every;
    for (const int cell : live_cells()) {
      const Bucket& bucket = buckets_[cell];
      for (; index < bucket.size; index += every) {
        const Home* board = &bucket.boards[size_t(index) * stride_];
        Answer sample{depth_, cell};
        sample.insert(sample.end(), board, board + grid_.cells());
        publish(std::move(sample));
      }
      index -= bucket.size;
    }
  }

  const unshuffle_beam_request request_;
  const Clock::time_point started_ = Clock::now();
  const Grid grid_;
  const int stride_;
  const Evaluator evaluator_;
  std::vector<Bucket> buckets_;
  std::array<std::vector<int>, 2> cells_of_colour_;
  std::vector<int32_t> sample_;
  int depth_ = 0, quota_ = 0, beam_width_ = request_.beam_width;
  struct {
    int distance = INT_MAX, depth, cell, index;
  } nearest_{};
  double last_depth_at_ = 0, recent_seconds_ = 0, recent_width_ = 0;
};

}  // namespace
}  // namespace unshuffle::tiles::suboptimal

unshuffle_job* unshuffle_beam(const unshuffle_beam_request* request) {
  return unshuffle::start<unshuffle::tiles::suboptimal::BeamSearch>(request);
}
