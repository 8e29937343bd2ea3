// Beam search for the multi-tile metric, and for goals in which only some tiles matter. It has the
// evaluation of beam.cpp, and the same quota for each cell of the blank. But a depth may be a whole
// push, so the blank has no parity, and each depth is a list of its own.
#include <algorithm>
#include <bit>
#include <chrono>
#include <climits>

#include "common/job.h"
#include "tiles/beam_evaluator.h"

namespace unshuffle::tiles::suboptimal {
namespace {

using Request = unshuffle_push_beam_request;

constexpr int kStalledAfter = 100;  // give up after this many depths with no nearer board
constexpr int kMinQuota = 1;        // a time limit never narrows the beam below this for each cell
constexpr int kYieldEvery = 256;    // boards

// A board of the beam, or a candidate for it.
struct Entry {
  int32_t value;
  uint32_t hash, parent;
  int16_t distance;  // Manhattan
  uint8_t blank, last_move;

  // The hash breaks ties.
  bool operator<(const Entry& other) const {
    return value != other.value ? value < other.value : hash < other.hash;
  }
};

struct Link {
  uint32_t parent : 24, blank : 8;
};

// The candidates that have the blank in one cell.
struct Bucket {
  std::vector<Entry> entries;
  int32_t cut_off = INT32_MAX;

  void keep_best(size_t count) {
    if (entries.size() <= count) return;
    std::nth_element(entries.begin(), entries.begin() + count, entries.end());
    cut_off = entries[count].value;
    entries.resize(count);
  }
};

class PushBeam : public Job {
 public:
  static bool accepts(const Request& request) {
    const auto fits = [](int side) { return 2 <= side && side <= UNSHUFFLE_BEAM_SIDE; };
    if (!fits(request.width) || !fits(request.height) || !request.homes) return false;
    const Grid grid{request.width, request.height};
    const auto is_cell = [&](int cell) { return grid.holds(cell); };
    const auto is_optional_cell = [&](int cell) { return cell == kOutside || is_cell(cell); };
    return is_cell(request.blank) && is_optional_cell(request.end) &&
           is_optional_cell(request.wildcard) &&
           std::all_of(request.homes, request.homes + grid.cells(), is_cell) &&
           Evaluator::accepts(request.costs) && 1 <= request.beam_width &&
           request.beam_width <= 1 << 20 && request.max_length >= 0;
  }

  explicit PushBeam(const Request& request)
      : request_(request),
        grid_{request.width, request.height},
        size_(grid_.cells()),
        evaluator_(grid_, request.costs, request.wildcard),
        boards_(request.homes, request.homes + size_),
        buckets_(size_) {
    const Home* board = boards_.data();
    const int blank = request.blank;
    beam_.push_back({evaluator_.value(board, blank), evaluator_.hash(board, blank), 0,
                     int16_t(evaluator_.distance(board, blank)), uint8_t(blank), kMoves});
    history_.push_back({{0, uint8_t(blank)}});
    note_if_nearest(beam_[0], 0);
  }

 private:
  using Clock = std::chrono::steady_clock;

  Task run() override {
    while (nearest_.distance > 0 && !beam_.empty() && depth() < request_.max_length &&
           depth() - nearest_.depth < kStalledAfter) {
      set_quota();
      for (size_t parent = 0; parent < beam_.size(); ++parent) {
        expand(parent);
        if (parent % kYieldEvery == 0) co_await yield();
      }
      nodes += beam_.size();
      co_await advance();
    }
    publish(path_to_nearest());
  }

  int depth() const { return history_.size() - 1; }

  // Shares the time that is left among the depths that are left, at the pace so far.
  void set_quota() {
    double width = request_.beam_width;
    if (request_.seconds > 0) {
      const double now = std::chrono::duration<double>(Clock::now() - started_).count();
      const double share = (request_.seconds - now) / (request_.max_length - depth() + 2);
      width = std::min(width, share * (nodes + 1000) / std::max(now, 1e-3));
    }
    quota_ = std::max<double>(kMinQuota, width / size_);
    const size_t slots = std::bit_ceil(8 * quota_ * size_);
    if (seen_.size() < slots) seen_.assign(slots, 0);
  }

  void expand(size_t parent) {
    push<kUp>(parent);
    push<kDown>(parent);
    push<kLeft>(parent);
    push<kRight>(parent);
  }

  // Offers each push one way as a candidate. The parent's board is changed, and then restored.
  template <Move move>
  void push(size_t parent) {
    Entry child = beam_[parent];
    if (child.last_move == opposite(move) || (request_.multi_tile && child.last_move == move)) {
      return;
    }
    Home* board = &boards_[parent * size_];
    child.parent = parent;
    child.last_move = move;
    do {
      const Evaluator::BlankCell& around = evaluator_.blank_cell(child.blank);
      const Evaluator::Slide& slide = around.slides[move];
      if (slide.from == kOutside) break;
      const Evaluator::TileEffect& tile = slide.tiles[board[slide.from]];
      child.value += evaluator_.change<move>(around, board);
      child.hash ^= tile.hash_change;
      child.distance += tile.distance_change;
      std::swap(board[child.blank], board[slide.from]);
      child.blank = slide.from;
      offer(child);
    } while (request_.multi_tile);
    slide_blank(board, child.blank, beam_[parent].blank);
  }

  void offer(Entry child) {
    Bucket& bucket = buckets_[child.blank];
    if (distance_left(child) == 0) child.value = INT32_MIN;  // the goal must never be dropped
    if (child.value > bucket.cut_off || slot_of(child) == key_of(child)) return;
    bucket.entries.push_back(child);
    if (bucket.entries.size() >= 2 * quota_) bucket.keep_best(quota_);
  }

  // A board that was reached along the other axis has other pushes, and is no duplicate.
  uint32_t key_of(const Entry& entry) const {
    return entry.hash ^ (request_.multi_tile && entry.last_move >= kLeft ? 0x9E3779B9 : 0);
  }

  uint32_t& slot_of(const Entry& entry) { return seen_[key_of(entry) & (seen_.size() - 1)]; }

  // Makes the best candidates the next depth.
  Task advance() {
    std::swap(beam_, parents_);
    std::swap(boards_, parent_boards_);
    beam_.clear();
    boards_.clear();
    history_.emplace_back();
    for (Bucket& bucket : buckets_) {
      bucket.keep_best(quota_);
      for (const Entry& child : bucket.entries) {
        if (std::exchange(slot_of(child), key_of(child)) != key_of(child)) append(child);
      }
      bucket.entries.clear();
      bucket.cut_off = INT32_MAX;
      co_await yield();
    }
    history_.back().shrink_to_fit();
  }

  void append(const Entry& child) {
    const Home* parent_board = &parent_boards_[size_t(child.parent) * size_];
    boards_.insert(boards_.end(), parent_board, parent_board + size_);
    slide_blank(&boards_[beam_.size() * size_], parents_[child.parent].blank, child.blank);
    note_if_nearest(child, beam_.size());
    history_.back().push_back({child.parent, child.blank});
    beam_.push_back(child);
  }

  // The two cells are in one row or one column.
  void slide_blank(Home* board, int from, int to) const {
    const int step = (std::abs(to - from) < grid_.width ? 1 : grid_.width) * (to < from ? -1 : 1);
    for (; from != to; from += step) std::swap(board[from], board[from + step]);
  }

  int distance_left(const Entry& entry) const {
    return entry.distance + (request_.end != kOutside && entry.blank != request_.end);
  }

  void note_if_nearest(const Entry& entry, size_t index) {
    if (distance_left(entry) < nearest_.distance) nearest_ = {distance_left(entry), depth(), index};
  }

  Answer path_to_nearest() const {
    auto [distance, depth, index] = nearest_;
    Answer answer(2 + depth, distance);
    for (; depth >= 0; --depth) {
      answer[1 + depth] = history_[depth][index].blank;
      index = history_[depth][index].parent;
    }
    return answer;
  }

  const Request request_;
  const Clock::time_point started_ = Clock::now();
  const Grid grid_;
  const int size_;
  const Evaluator evaluator_;
  std::vector<Entry> beam_, parents_;
  std::vector<Home> boards_, parent_boards_;
  std::vector<Bucket> buckets_;
  std::vector<std::vector<Link>> history_;  // [depth][board]
  std::vector<uint32_t> seen_;              // recent keys, of earlier depths too
  size_t quota_ = 0;
  struct {
    int distance = INT_MAX, depth;
    size_t index;
  } nearest_{};
};

}  // namespace
}  // namespace unshuffle::tiles::suboptimal

unshuffle_job* unshuffle_push_beam(const unshuffle_push_beam_request* request) {
  return unshuffle::start<unshuffle::tiles::suboptimal::PushBeam>(request);
}
