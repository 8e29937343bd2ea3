// The tile beam: breadth-first search that keeps only the best-looking boards at each depth.
//
// Boards are grouped by the blank's cell. Duplicates then meet in one small table, the geometry
// is the same all through an inner loop, and groups can be made on different threads. A group is
// made from its four neighbours, which are of the other colour of the chessboard, so one array of
// groups holds both the old depth and the new.
#include <algorithm>
#include <bit>
#include <chrono>
#include <climits>
#include <cstring>
#include <numeric>

#include "common/job.h"
#include "tiles/beam_value.h"

namespace unshuffle::sliding {
namespace {

// A rank is a value, with a few random bits below it to break ties.
constexpr int kTieBits = 4;
constexpr int32_t kNever = INT32_MAX;
constexpr int kChunk = 16;              // boards are copied in whole chunks of bytes
constexpr int kSamples = 1024;          // about how many boards a depth's cut-offs are judged from
constexpr int kNarrowest = 64;          // the clock never narrows the beam below this
constexpr int kBoardsPerThread = 1500;  // fewer are done before a thread has started
constexpr int kRivalsEvery = 8;         // depths
constexpr int kStalledAfter = 200;      // depths with no nearer board

struct Entry {
  std::array<int32_t, kMoves> ranks;  // of the board after each move
  uint32_t hash;
  int32_t distance;  // Manhattan
};

// The boards of one depth that have the blank in one cell.
struct alignas(64) Group {
  int size = 0;
  std::vector<Entry> entries;
  std::vector<Home> boards;
  int32_t cut_off = kNever;    // the worst rank that may enter
  std::vector<uint32_t> seen;  // recent hashes, of earlier depths too
  // For the way back: [depth / 2] has a bit for each board of each neighbour, in whole words, that
  // says if its child was kept. Children stand in the order of these bits.
  struct Lineage {
    std::array<int, kMoves> first_child;
    std::array<std::vector<uint64_t>, kMoves> kept;
  };
  std::vector<Lineage> history;
  int least_distance = INT_MAX, nearest = 0;  // the board with the least Manhattan distance
};

// Fetching a stretch of memory in order costs far less than missing the cache here and there in it.
template <class Item>
void prefetch(const std::vector<Item>& items, size_t first, size_t count) {
  const char* bytes = reinterpret_cast<const char*>(items.data());
  const size_t end = std::min(first + count, items.size()) * sizeof(Item);
  for (size_t at = first * sizeof(Item); at < end; at += 64) __builtin_prefetch(bytes + at);
}

int nth_set_bit(const std::vector<uint64_t>& words, int n) {
  int word = 0;
  for (; std::popcount(words[word]) <= n; ++word) n -= std::popcount(words[word]);
  uint64_t bits = words[word];
  for (; n > 0; --n) bits &= bits - 1;
  return word * 64 + std::countr_zero(bits);
}

// Leaves the `keep` lowest ranks from `first` on, and returns the highest, if any had to go.
int32_t keep_lowest(std::vector<int32_t>& ranks, size_t first, size_t keep) {
  if (ranks.size() - first <= keep) return kNever - 1;
  std::nth_element(ranks.begin() + first, ranks.begin() + first + keep - 1, ranks.end());
  ranks.resize(first + keep);
  return ranks.back();
}

class Beam : public Job {
 public:
  static bool accepts(const unshuffle_beam_request& request) {
    const auto fits = [](int side) { return 2 <= side && side <= UNSHUFFLE_BEAM_SIDE; };
    if (!fits(request.width) || !fits(request.height)) return false;
    const Grid grid{request.width, request.height};
    return grid.holds(request.blank) && request.starts && 1 <= request.start_count &&
           request.start_count <= 100'000 &&
           std::all_of(request.starts, request.starts + request.start_count * grid.cells(),
                       [&](int home) { return grid.holds(home); }) &&
           Valuer::accepts(request.costs) && 1 <= request.breadth && request.breadth <= 1 << 23 &&
           1 <= request.crowding && request.crowding <= 100 && request.longest >= 0 &&
           request.rivals >= 0 && request.threads >= 1;
  }

  explicit Beam(const unshuffle_beam_request& request)
      : request_(request),
        grid_{request.width, request.height},
        stride_((grid_.cells() + kChunk - 1) / kChunk * kChunk),
        valuer_(grid_, request.costs),
        groups_(grid_.cells()) {
    for (int cell = 0; cell < grid_.cells(); ++cell) {
      cells_of_colour_[grid_.distance(cell, request.blank) % 2].push_back(cell);
    }
    Group& group = groups_[request.blank];
    make_room(group, request.start_count);
    for (int start = 0; start < request.start_count; ++start) {
      Home* board = &group.boards[start * stride_];
      std::copy_n(request.starts + start * grid_.cells(), grid_.cells(), board);
      admit(group, request.blank, kMoves, valuer_.value(board, request.blank),
            valuer_.hash(board, request.blank), valuer_.distance(board, request.blank));
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  Work run() override {
    auto grow_one = [&](int64_t index) { grow(live_cells()[index]); };
    for (note_nearest(); is_hopeful(); note_nearest()) {
      const int breadth = affordable_breadth();
      ++depth_;
      set_cut_offs(breadth);
      const int cells = live_cells().size();
      const int threads =
          std::clamp(breadth / kBoardsPerThread, 1, std::min(request_.threads, cells));
      co_await for_each(threads, cells, grow_one);
      nodes += live_boards();
      if (depth_ % kRivalsEvery == 0) publish_rivals();
    }
    publish(way_to_nearest());
  }

  bool is_hopeful() const {
    return nearest_.distance > 0 && live_boards() > 0 && depth_ < request_.longest &&
           depth_ - nearest_.depth < kStalledAfter;
  }

  const std::vector<int>& live_cells() const { return cells_of_colour_[depth_ % 2]; }

  int live_boards() const {
    return std::accumulate(live_cells().begin(), live_cells().end(), 0,
                           [&](int sum, int cell) { return sum + groups_[cell].size; });
  }

  // Shares the time that is left among the depths that are left, at the pace of the last few.
  int affordable_breadth() {
    if (!(request_.seconds > 0)) return request_.breadth;
    const double now = std::chrono::duration<double>(Clock::now() - started_).count();
    recent_seconds_ = 0.8 * recent_seconds_ + now - last_depth_at_;
    recent_breadth_ = 0.8 * recent_breadth_ + std::min(breadth_, 2 * live_boards());
    last_depth_at_ = now;
    const double share = (request_.seconds - now) / (request_.longest - depth_ + 2);
    const double affordable = share * recent_breadth_ / std::max(recent_seconds_, 1e-6);
    return breadth_ = std::min<double>(request_.breadth, std::max<double>(affordable, kNarrowest));
  }

  // From a sample of the children, finds the ranks that let in about `breadth` of them, and no
  // more than its quota into any group.
  void set_cut_offs(int breadth) {
    const int every = 1 + breadth / kSamples;
    quota_ = 1 + request_.crowding * breadth / live_cells().size();
    sample_.clear();
    for (const int cell : live_cells()) {
      const size_t first = sample_.size();
      for (int back = 0; back < kMoves; ++back) {
        const int parent_cell = valuer_.place(cell).slides[back].from;
        if (parent_cell == kOutside) continue;
        const Group& parents = groups_[parent_cell];
        for (int index = 0; index < parents.size; index += every) {
          const int32_t rank = parents.entries[index].ranks[opposite(back)];
          if (rank != kNever) sample_.push_back(rank);
        }
      }
      groups_[cell].cut_off = keep_lowest(sample_, first, 1 + quota_ / every);
    }
    const int32_t overall = keep_lowest(sample_, 0, 1 + breadth / every);
    for (const int cell : live_cells()) {
      groups_[cell].cut_off = std::min(groups_[cell].cut_off, overall);
    }
  }

  // Makes the group of `cell` anew, from those children of its neighbours that make the cut.
  void grow(int cell) {
    Group& group = groups_[cell];
    group.size = 0;
    const size_t slots = std::bit_ceil(size_t(4) * quota_);
    if (group.seen.size() < slots) group.seen.assign(slots, 0);
    prefetch(group.seen, 0, group.seen.size());
    Group::Lineage& lineage = group.history.emplace_back();
    for (int back = 0; back < kMoves; ++back) {
      lineage.first_child[back] = group.size;
      const int parent_cell = valuer_.place(cell).slides[back].from;
      if (parent_cell == kOutside) continue;
      const Group& parents = groups_[parent_cell];
      lineage.kept[back].resize((parents.size + 63) / 64);
      for (int first = 0; first < parents.size; first += 64) {
        lineage.kept[back][first / 64] = adopt(cell, back, parent_cell, first);
      }
    }
  }

  // Takes the children of up to 64 boards from `first` on. Returns a bit for each that it took.
  uint64_t adopt(int cell, int back, int parent_cell, int first) {
    Group& group = groups_[cell];
    const Group& parents = groups_[parent_cell];
    const int move = opposite(back), count = std::min(64, parents.size - first);
    const Entry* entries = &parents.entries[first];
    const Home* boards = &parents.boards[size_t(first) * stride_];
    const Valuer::Tile* tiles = valuer_.place(parent_cell).slides[move].tiles.data();
    const int moves_left = request_.longest - depth_;

    uint64_t passing = 0, kept = 0;
    for (int index = 0; index < count; ++index) {
      passing |= uint64_t(entries[index].ranks[move] <= group.cut_off) << index;
    }
    for (; passing; passing &= passing - 1) {
      const int index = std::countr_zero(passing);
      const Valuer::Tile& tile = tiles[boards[index * stride_ + cell]];
      const uint32_t hash = entries[index].hash ^ tile.hash_change;
      uint32_t& slot = group.seen[hash & (group.seen.size() - 1)];
      const bool hopeful = entries[index].distance + tile.distance_change <= moves_left;
      kept |= uint64_t((slot != hash) & hopeful) << index;
      slot = hash;
    }
    make_room(group, group.size + std::popcount(kept));
    prefetch(parents.entries, first + 64, 64);
    prefetch(parents.boards, size_t(first + 64) * stride_, 64 * stride_);
    for (uint64_t rest = kept; rest; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      const Entry& parent = entries[index];
      const Home* old_board = boards + index * stride_;
      Home* board = &group.boards[size_t(group.size) * stride_];
      for (int at = 0; at < stride_; at += kChunk) std::memcpy(board + at, old_board + at, kChunk);
      board[parent_cell] = old_board[cell];
      board[cell] = old_board[parent_cell];
      const Valuer::Tile& tile = tiles[old_board[cell]];
      admit(group, cell, back, parent.ranks[move] >> kTieBits, parent.hash ^ tile.hash_change,
            parent.distance + tile.distance_change);
    }
    return kept;
  }

  void make_room(Group& group, size_t size) const {
    if (size <= group.entries.size()) return;
    group.entries.resize(size + 64);
    group.boards.resize(group.entries.size() * stride_);
  }

  // Enters the board that lies just past the group's end, and ranks its children but for `back`.
  void admit(Group& group, int cell, int back, int value, uint32_t hash, int distance) const {
    const Home* board = &group.boards[size_t(group.size) * stride_];
    const Valuer::Place& place = valuer_.place(cell);
    const int tie = hash >> (32 - kTieBits);
    const auto open = [&](Move move) {
      return move != back && place.slides[move].from != kOutside;
    };
    const auto rank = [&](int change) { return (value + change) << kTieBits | tie; };
    if (distance < group.least_distance)
      group.least_distance = distance, group.nearest = group.size;
    group.entries[group.size++] = {
        {open(kUp) ? rank(valuer_.change<kUp>(place, board)) : kNever,
         open(kDown) ? rank(valuer_.change<kDown>(place, board)) : kNever,
         open(kLeft) ? rank(valuer_.change<kLeft>(place, board)) : kNever,
         open(kRight) ? rank(valuer_.change<kRight>(place, board)) : kNever},
        hash,
        distance};
  }

  void note_nearest() {
    for (const int cell : live_cells()) {
      const Group& group = groups_[cell];
      if (group.least_distance >= nearest_.distance) continue;
      nearest_ = {group.least_distance, depth_, cell, group.nearest};
    }
  }

  Answer way_to_nearest() const {
    auto [distance, depth, cell, index] = nearest_;
    Answer answer(2 + depth);
    for (; depth > 0; --depth) {
      const Group::Lineage& lineage = groups_[cell].history[(depth - 1) / 2];
      int back = kMoves - 1;
      while (lineage.first_child[back] > index) --back;
      index = nth_set_bit(lineage.kept[back], index - lineage.first_child[back]);
      cell = grid_.neighbour(cell, back);
      answer[1 + depth] = opposite(back);
    }
    answer[0] = index, answer[1] = distance;
    return answer;
  }

  void publish_rivals() {
    if (request_.rivals == 0) return;
    const int every = 1 + live_boards() / request_.rivals;
    int index = depth_ * 7919 % every;
    for (const int cell : live_cells()) {
      const Group& group = groups_[cell];
      for (; index < group.size; index += every) {
        const Home* board = &group.boards[size_t(index) * stride_];
        Answer rival{depth_, cell};
        rival.insert(rival.end(), board, board + grid_.cells());
        publish(std::move(rival));
      }
      index -= group.size;
    }
  }

  const unshuffle_beam_request request_;
  const Clock::time_point started_ = Clock::now();
  const Grid grid_;
  const int stride_;
  const Valuer valuer_;
  std::vector<Group> groups_;
  std::array<std::vector<int>, 2> cells_of_colour_;
  std::vector<int32_t> sample_;
  int depth_ = 0, quota_ = 0, breadth_ = request_.breadth;
  struct {
    int distance = INT_MAX, depth, cell, index;
  } nearest_{};
  double last_depth_at_ = 0, recent_seconds_ = 0, recent_breadth_ = 0;
};

}  // namespace
}  // namespace unshuffle::sliding

unshuffle_job* unshuffle_beam(const unshuffle_beam_request* request) {
  return unshuffle::start<unshuffle::sliding::Beam>(request);
}
