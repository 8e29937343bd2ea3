// Parallel IDA* with additive pattern databases. Each iteration goes breadth-first to a frontier of
// roots, and threads search depth-first below them. All solutions of a board have one parity, so
// the bound rises by two.
#include <algorithm>
#include <map>

#include "common/job.h"
#include "tiles/expander.h"

namespace unshuffle::tiles::optimal {
namespace {

using Request = unshuffle_tiles_search_request;

constexpr int kMaxLength = 1000;  // far beyond any board of 25 cells

// An iteration uses one root for every kNodesPerRoot nodes that the earlier iterations expanded.
constexpr uint64_t kNodesPerRoot = 100, kMaxRoots = 1 << 17;
constexpr size_t kRootsPerThread = 128, kRootsAtOnce = 4;

// Boards at one depth. Those before `next` have been expanded.
struct Level {
  std::vector<Node> nodes;
  size_t next = 0;
};

// One thread's depth-first stack. Each level holds the children of one batch of the level above, so
// the search can pause anywhere, and a solution is read off the parents.
struct alignas(64) Worker {
  std::vector<Level> levels;
  size_t depth = 0;  // how many of the levels are in use
};

bool is_permutation(const uint8_t* cells, const Grid& grid) {
  Cells seen = 0;
  for (int cell = 0; cell < grid.size; ++cell)
    seen |= cell_bit(std::min<int>(cells[cell], kNowhere));
  return seen == grid.all;
}

// Whether a lookup's cell map is a symmetry of the board, and its groups partition the tiles.
bool is_valid(const unshuffle_tiles_lookup& lookup, const Grid& grid, int blank_home) {
  if (lookup.groups < 1 || lookup.groups > kGroups || !is_permutation(lookup.cells, grid))
    return false;
  Cells covered = cell_bit(lookup.cells[blank_home]);
  for (const auto& pattern : std::span(lookup.patterns, lookup.groups)) {
    if (!PatternDatabase::accepts(pattern) || pattern.homes & covered) return false;
    const Grid& theirs = index_of(pattern).grid;
    if (theirs.width != grid.width || theirs.size != grid.size) return false;
    if (pattern.blank != lookup.cells[blank_home]) return false;
    covered |= pattern.homes;
  }
  for (int cell = 0; cell < grid.size; ++cell) {
    for (const int other : grid.neighbours[cell]) {
      if (other == kNowhere) continue;
      if (!(grid.around(cell_bit(lookup.cells[cell])) & cell_bit(lookup.cells[other])))
        return false;
    }
  }
  return covered == grid.all;
}

const Grid& grid_of(const Request& request) {
  return index_of(request.lookups[0].patterns[0]).grid;
}

class IdaStarSearch : public Job {
 public:
  static bool accepts(const Request& request) {
    if (request.lookup_count < 1 || request.lookup_count > kLookups || !request.lookups)
      return false;
    if (!request.lookups[0].patterns[0].index || !request.automaton) return false;
    const Grid& grid = grid_of(request);
    return request.threads >= 1 && request.blank >= 0 && request.blank < grid.size &&
           is_permutation(request.destinations, grid) && (!request.vectors || has_vectors()) &&
           std::all_of(
               request.lookups, request.lookups + request.lookup_count,
               [&](auto& lookup) {
                 return is_valid(lookup, grid, request.destinations[request.blank]);
               });
  }

  explicit IdaStarSearch(const Request& request)
      : request_(request), expander_(request_, grid_of(request)), workers_(request.threads) {
    std::copy_n(request.lookups, request.lookup_count, lookups_);
    request_.lookups = lookups_;
  }

 private:
  Task run() override {
    const Node start = start_node();
    lower_bound = bound_ = *std::ranges::max_element(start.heuristics);
    if (bound_ == 0) co_return publish({start.blank});
    while (bound_ < kMaxLength) {
      co_await expand_to_roots(start);
      co_await sort_roots();
      co_await search_below_roots();
      if (found_) break;
      lower_bound = bound_ += 2;
      publish({});
      co_await std::suspend_always();
    }
  }

  Node start_node() const {
    Node node{};
    node.blank = request_.blank;
    node.state = 1 + request_.blank;
    const int size = grid_of(request_).size;
    for (int lookup = 0; lookup < request_.lookup_count; ++lookup) {
      const uint8_t* cell_map = lookups_[lookup].cells;
      std::vector<int> homes(size);
      for (int cell = 0; cell < size; ++cell) {
        homes[cell_map[cell]] = cell_map[request_.destinations[cell]];
      }
      for (int number = 0; number < lookups_[lookup].groups; ++number) {
        node.groups[lookup][number] =
            group(PatternDatabase{lookups_[lookup].patterns[number]}, homes);
        node.heuristics[lookup] += node.groups[lookup][number].distance;
      }
    }
    return node;
  }

  static Group group(const PatternDatabase& pattern, const std::vector<int>& homes) {
    Cells occupied = 0;
    std::vector<int> members;
    for (size_t cell = 0; cell < homes.size(); ++cell) {
      if (!(pattern.homes & cell_bit(homes[cell]))) continue;
      occupied |= cell_bit(cell);
      members.push_back(homes[cell]);
    }
    const int blank = std::ranges::find(homes, pattern.blank) - homes.begin();
    const int permutation = Index::rank_of(members);
    return {occupied, uint16_t(permutation),
            uint16_t(pattern.distance(occupied, blank, permutation))};
  }

  // Goes breadth first to the roots, which the threads share.
  Task expand_to_roots(const Node& start) {
    const uint64_t wanted = std::min(nodes / kNodesPerRoot, kMaxRoots);
    top_levels_.assign(1, {start});
    while (!top_levels_.back().empty() && top_levels_.back().size() < wanted && moves_left(0) > 0) {
      const std::vector<Node>& level = top_levels_.back();
      std::vector<Node> children;
      children.reserve(2 * level.size());
      for (size_t first = 0; first < level.size(); first += kBatch) {
        const size_t count = std::min(kBatch, level.size() - first);
        expander_.expand(level, first, count, moves_left(0), children);
        co_await yield();
      }
      nodes += level.size();
      top_levels_.push_back(std::move(children));
    }
  }

  // Roots with the lowest heuristic come first: they are the likeliest to lead to a solution, and
  // have the largest subtrees.
  Task sort_roots() {
    std::vector<Node>& roots = top_levels_.back();
    std::map<int, std::vector<Node>> by_heuristic;
    for (size_t root = 0; root < roots.size(); ++root) {
      by_heuristic[roots[root].heuristics[0] + roots[root].heuristics[1]].push_back(roots[root]);
      if (root % kBatch == 0) co_await yield();
    }
    auto sorted = roots.begin();
    for (const auto& [_, alike] : by_heuristic) sorted = std::ranges::copy(alike, sorted).out;
  }

  Task search_below_roots() {
    next_root_ = 0;
    const int threads = std::min(workers_.size(), 1 + top_levels_.back().size() / kRootsPerThread);
    const auto is_under_way = [](const Worker& worker) { return worker.depth > 0; };
    while (true) {
      on_threads(threads, [&](int thread) { search(workers_[thread]); });
      if (found_) co_return;
      if (next_root_ >= top_levels_.back().size() && std::ranges::none_of(workers_, is_under_way))
        break;
      co_await yield();
    }
  }

  // For the children of a worker's level `depth`, where level 0 is the roots.
  int moves_left(size_t depth) const { return bound_ - int(top_levels_.size() + depth); }

  void search(Worker& worker) {
    worker.levels.resize(bound_ + 1);
    uint64_t expanded = 0;
    for (int batches = 1; !found_; ++batches) {
      while (worker.depth &&
             worker.levels[worker.depth].next == worker.levels[worker.depth].nodes.size()) {
        --worker.depth;
      }
      const size_t count = expand_next_batch(worker);
      expanded += count;
      if (!count || (batches % 64 == 0 && step_is_over())) break;
    }
    nodes += expanded;
  }

  // Returns how many nodes it expanded: none once the roots have run out.
  size_t expand_next_batch(Worker& worker) {
    Level& level = worker.levels[worker.depth];
    const std::vector<Node>& parents = worker.depth ? level.nodes : top_levels_.back();
    const size_t first = worker.depth ? level.next : next_root_.fetch_add(kRootsAtOnce);
    if (first >= parents.size()) return 0;
    const size_t count = std::min(worker.depth ? kBatch : kRootsAtOnce, parents.size() - first);
    level.next = first + count;

    const int moves = moves_left(worker.depth);
    Level& below = worker.levels[++worker.depth];
    below.nodes.clear();
    below.next = 0;
    expander_.expand(parents, first, count, moves, below.nodes);
    if (moves == 0 && !below.nodes.empty() && !found_.exchange(true)) publish(path_of(worker));
    return count;
  }

  Answer path_of(const Worker& worker) const {
    Answer cells;
    size_t place = 0;
    const auto climb = [&](const std::vector<Node>& level) {
      cells.push_back(level[place].blank);
      place = level[place].parent;
    };
    for (size_t depth = worker.depth; depth > 0; --depth) climb(worker.levels[depth].nodes);
    std::for_each(top_levels_.rbegin(), top_levels_.rend(), climb);
    std::ranges::reverse(cells);
    return cells;
  }

  Request request_;
  unshuffle_tiles_lookup lookups_[kLookups];
  const Expander expander_;
  int bound_ = 0;
  std::vector<std::vector<Node>> top_levels_;
  std::vector<Worker> workers_;
  std::atomic<size_t> next_root_ = 0;
  std::atomic<bool> found_ = false;
};

}  // namespace
}  // namespace unshuffle::tiles::optimal

unshuffle_job* unshuffle_tiles_search(const unshuffle_tiles_search_request* request) {
  return unshuffle::start<unshuffle::tiles::optimal::IdaStarSearch>(request);
}
