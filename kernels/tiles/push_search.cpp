// Parallel IDA* over pushes, which alternate between rows and columns. Boards are expanded in
// batches, so that their cache misses overlap. A lookup sees only those that passed the one before.
#include <algorithm>
#include <span>

#include "common/compiler.h"
#include "common/job.h"
#include "tiles/push.h"

namespace unshuffle::tiles::pushes {
namespace {

using Request = unshuffle_push_search_request;
using Cells = std::array<uint8_t, UNSHUFFLE_PUSH_TILES>;

constexpr int kMaxLength = 10'000;
constexpr size_t kBatch = 64;
constexpr size_t kSharedDepth = 7, kSharedBatch = 4;  // where threads divide the tree
constexpr uint64_t kNodesBeforeThreads = 20'000;

struct Node {
  Cells cells;  // of each tile that matters
  uint8_t blank;
  uint8_t axis;  // of the next push
  uint16_t cost;
  uint32_t parent;
};

// Boards at one depth. Those before `next` have been expanded.
struct Level {
  std::vector<Node> nodes;
  size_t next = 0;
};

// One thread's depth-first stack. Every thread walks the same top of the tree, and goes below
// kSharedDepth only from the batches whose numbers it has drawn.
struct alignas(64) Worker {
  std::vector<Level> levels;
  size_t depth = 0;  // how many of the levels are in use
  int64_t batches_met = 0, drawn = -1;
  std::vector<const uint8_t*> entries;  // [group][child]
};

bool is_valid(const unshuffle_push_lookup& lookup, const Request& request) {
  const int size = request.width * request.height;
  const auto is_group = [&](const unshuffle_push_group& group) {
    return group.table && 1 <= group.tiles && group.tiles <= UNSHUFFLE_PUSH_GROUP &&
           std::all_of(group.members, group.members + group.tiles,
                       [&](int member) { return member < request.tiles; });
  };
  return lookup.groups && lookup.group_count >= 1 &&
         std::all_of(lookup.groups, lookup.groups + lookup.group_count, is_group) &&
         std::all_of(lookup.cells, lookup.cells + size, [&](int cell) { return cell < size; });
}

class PushIdaStar : public Job {
 public:
  static bool accepts(const Request& request) {
    if (!fits(request.width, request.height) || !request.lookups) return false;
    if (request.tiles < 0 || request.tiles > UNSHUFFLE_PUSH_TILES) return false;
    const Grid grid{request.width, request.height};
    const auto is_cell = [&](int cell) { return grid.holds(cell) && cell != request.blank; };
    return grid.holds(request.blank) && (request.end == kOutside || grid.holds(request.end)) &&
           std::all_of(request.cells, request.cells + request.tiles, is_cell) &&
           request.threads >= 1 && request.lookup_count >= 0 &&
           std::all_of(request.lookups, request.lookups + request.lookup_count,
                       [&](auto& lookup) { return is_valid(lookup, request); });
  }

  explicit PushIdaStar(const Request& request)
      : request_(request), grid_{request.width, request.height} {
    for (int cell = 0; cell < grid_.cells(); ++cell) {
      rays_.push_back({rays(grid_, cell, kVertical), rays(grid_, cell, kHorizontal)});
    }
    homes_ = padded(request.homes);
  }

 private:
  Task run() override {
    // Single-tile paths to one cell of the blank all have the same parity.
    const bool has_parity = !request_.multi_tile && request_.end != kOutside;
    lower_bound = bound_ = has_parity ? grid_.distance(request_.blank, request_.end) : 0;
    while (bound_ < kMaxLength) {
      const uint64_t before = nodes;
      co_await iterate();
      if (found_) break;
      lower_bound = bound_ += has_parity ? 2 : 1;
      if (nodes == before) continue;  // the start itself was beyond the bound
      publish({});
      co_await std::suspend_always();
    }
  }

  // The spare places hold a number that is no cell, so loops can have a fixed length.
  Cells padded(const uint8_t* cells) const {
    Cells all;
    all.fill(UINT8_MAX);
    std::copy_n(cells, request_.tiles, all.begin());
    return all;
  }

  Task iterate() {
    workers_.assign(nodes < kNodesBeforeThreads ? 1 : request_.threads, {});
    next_batch_ = 0;
    for (Worker& worker : workers_) {
      worker.levels.resize(bound_ + 2);
      for (const uint8_t axis : {kVertical, kHorizontal}) {
        worker.levels[0].nodes.push_back(
            {padded(request_.cells), uint8_t(request_.blank), axis, 0, 0});
      }
      enter_level(worker);
    }
    const auto is_under_way = [](const Worker& worker) { return worker.depth > 0; };
    while (!found_ && std::ranges::any_of(workers_, is_under_way)) {
      on_threads(workers_.size(), [&](int thread) { search(workers_[thread]); });
      co_await yield();
    }
  }

  void search(Worker& worker) {
    uint64_t expanded = 0;
    for (int batches = 1; worker.depth && !found_; ++batches) {
      if (batches % 32 == 0 && step_is_over()) break;
      Level& level = worker.levels[worker.depth - 1];
      const bool is_shared = worker.depth == kSharedDepth;
      const size_t first = level.next;
      level.next = std::min(first + (is_shared ? kSharedBatch : kBatch), level.nodes.size());
      if (first == level.next) {
        --worker.depth;
      } else if (!is_shared || takes_batch(worker)) {
        expand(level, first, worker.levels[worker.depth].nodes);
        enter_level(worker);
        expanded += level.next - first;
      }
    }
    nodes += expanded;
  }

  // Whether the batch that the worker has come to is its own. All workers meet them in one order.
  bool takes_batch(Worker& worker) {
    if (worker.drawn < worker.batches_met) worker.drawn = next_batch_++;
    return worker.drawn == worker.batches_met++;
  }

  void expand(const Level& level, size_t first, std::vector<Node>& children) const {
    children.clear();
    for (size_t parent = first; parent < level.next; ++parent) {
      const Node& node = level.nodes[parent];
      for (const auto [step, length] : rays_[node.blank][node.axis]) {
        Cells cells = node.cells;
        for (int pushed = 1; pushed <= length; ++pushed) {
          const uint8_t blank = node.blank + pushed * step, filled = blank - step;
          const uint16_t cost = node.cost + (request_.multi_tile ? 1 : pushed);
          if (cost > bound_) break;
          for (uint8_t& cell : cells) cell = cell == blank ? filled : cell;
          children.push_back({cells, blank, uint8_t(!node.axis), cost, uint32_t(parent)});
        }
      }
    }
  }

  // Prunes the level that was just filled, and looks in it for the goal.
  void enter_level(Worker& worker) {
    Level& level = worker.levels[worker.depth++];
    level.next = 0;
    for (const auto& lookup : std::span(request_.lookups, request_.lookup_count)) {
      prune(level.nodes, lookup, worker.entries);
    }
    for (size_t place = 0; place < level.nodes.size(); ++place) {
      const Node& node = level.nodes[place];
      // A cheaper answer would have ended an earlier iteration.
      if (node.cost != bound_ || node.cells != homes_) continue;
      if (request_.end != kOutside && node.blank != request_.end) continue;
      if (!found_.exchange(true)) publish(path_to(worker, place));
    }
  }

  void prune(std::vector<Node>& boards, const unshuffle_push_lookup& lookup,
             std::vector<const uint8_t*>& entries) const {
    const size_t count = boards.size();
    entries.resize(std::max(entries.size(), count * lookup.group_count));
    for (int group = 0; group < lookup.group_count; ++group) {
      with_constant(lookup.groups[group].tiles, [&]<int tiles>() {
        locate<tiles>(boards, lookup, lookup.groups[group], entries.data() + group * count);
      });
    }
    size_t kept = 0;
    for (size_t board = 0; board < count; ++board) {
      int sum = 0;
      for (int group = 0; group < lookup.group_count; ++group) {
        sum += *entries[group * count + board];
      }
      const bool is_within_bound = sum <= bound_ - boards[board].cost;
      boards[kept] = boards[board];
      kept += is_within_bound;
    }
    boards.resize(kept);
  }

  // Finds and prefetches each board's entry in one group's table.
  template <int tiles>
  void locate(const std::vector<Node>& boards, const unshuffle_push_lookup& lookup,
              const unshuffle_push_group group, const uint8_t** entries) const {
    const int size = grid_.cells(), transposed = lookup.transposed != 0;
    for (const Node& node : boards) {
      Placement cells;
      for (int tile = 0; tile < tiles; ++tile) {
        cells[tile] = lookup.cells[node.cells[group.members[tile]]];
      }
      *entries = group.table + entry_of(rank_of<tiles>(cells, size), node.axis ^ transposed,
                                        lookup.cells[node.blank], size);
      prefetch_line(*entries++);
    }
  }

  static Answer path_to(const Worker& worker, size_t place) {
    Answer blanks(worker.depth);
    for (size_t depth = worker.depth; depth-- > 0;) {
      const Node& node = worker.levels[depth].nodes[place];
      blanks[depth] = node.blank;
      place = node.parent;
    }
    return blanks;
  }

  const Request request_;
  const Grid grid_;
  std::vector<std::array<std::array<Ray, 2>, kAxes>> rays_;  // [blank]
  Cells homes_;
  int bound_ = 0;
  std::vector<Worker> workers_;
  std::atomic<int64_t> next_batch_ = 0;
  std::atomic<bool> found_ = false;
};

}  // namespace
}  // namespace unshuffle::tiles::pushes

unshuffle_job* unshuffle_push_search(const unshuffle_push_search_request* request) {
  return unshuffle::start<unshuffle::tiles::pushes::PushIdaStar>(request);
}
