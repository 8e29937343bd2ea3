// IDA*: depth-first search under a bound on the length, which rises by two until there is an
// answer.
#include <algorithm>
#include <map>

#include "common/job.h"
#include "tiles/expander.h"

namespace unshuffle::patterns {
namespace {

using Request = unshuffle_tiles_search_request;

constexpr int kLongest = 1000;  // far beyond any board of 25 cells

// A round starts from one root for each so many boards that the rounds before it expanded.
constexpr uint64_t kNodesPerRoot = 100, kMostRoots = 1 << 17;
constexpr size_t kRootsPerThread = 128, kRootsAtOnce = 4;

// Boards at one depth. Those before `next` have been expanded.
struct Level {
  std::vector<Node> nodes;
  size_t next = 0;
};

// One thread's way down from the roots. Each level holds the children of one batch of the level
// above, so the search can pause anywhere, and an answer is read off the parents.
struct alignas(64) Dive {
  std::vector<Level> levels;
  size_t depth = 0;  // how many of the levels are in use
};

bool is_permutation(const uint8_t* cells, const Grid& grid) {
  Cells seen = 0;
  for (int cell = 0; cell < grid.size; ++cell) seen |= only(std::min<int>(cells[cell], kNowhere));
  return seen == grid.all;
}

// Whether a view keeps neighbours together, and shares out every tile among its groups.
bool is_sound(const unshuffle_tiles_view& view, const Grid& grid, int blank_home) {
  if (view.groups < 1 || view.groups > kGroups || !is_permutation(view.cells, grid)) return false;
  Cells covered = only(view.cells[blank_home]);
  for (const auto& pattern : std::span(view.patterns, view.groups)) {
    if (!Pattern::accepts(pattern) || pattern.homes & covered) return false;
    const Grid& theirs = Pattern{pattern}.indexed().grid;
    if (theirs.width != grid.width || theirs.size != grid.size) return false;
    if (pattern.blank != view.cells[blank_home]) return false;
    covered |= pattern.homes;
  }
  for (int cell = 0; cell < grid.size; ++cell) {
    for (const int other : grid.beside[cell]) {
      if (other == kNowhere) continue;
      if (!(grid.around(only(view.cells[cell])) & only(view.cells[other]))) return false;
    }
  }
  return covered == grid.all;
}

const Grid& grid_of(const Request& request) {
  return Pattern{request.views[0].patterns[0]}.indexed().grid;
}

class Search : public Job {
 public:
  static bool accepts(const Request& request) {
    if (request.view_count < 1 || request.view_count > kViews || !request.views) return false;
    if (!request.views[0].patterns[0].index || !request.automaton) return false;
    const Grid& grid = grid_of(request);
    return request.threads >= 1 && request.blank >= 0 && request.blank < grid.size &&
           is_permutation(request.destinations, grid) && (!request.vectors || has_vectors()) &&
           std::all_of(
               request.views, request.views + request.view_count,
               [&](auto& view) {
                 return is_sound(view, grid, request.destinations[request.blank]);
               });
  }

  explicit Search(const Request& request)
      : request_(request), expander_(request_, grid_of(request)), dives_(request.threads) {
    std::copy_n(request.views, request.view_count, views_);
    request_.views = views_;
  }

 private:
  Work run() override {
    const Node start = start_node();
    lower_bound = bound_ = *std::ranges::max_element(start.estimates);
    if (bound_ == 0) co_return publish({start.blank});
    while (bound_ < kLongest) {
      co_await grow_trunk(start);
      co_await sort_roots();
      co_await search_below_trunk();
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
    for (int view = 0; view < request_.view_count; ++view) {
      const uint8_t* seen_at = views_[view].cells;
      std::vector<int> homes(size);
      for (int cell = 0; cell < size; ++cell) {
        homes[seen_at[cell]] = seen_at[request_.destinations[cell]];
      }
      for (int number = 0; number < views_[view].groups; ++number) {
        node.groups[view][number] = group(Pattern{views_[view].patterns[number]}, homes);
        node.estimates[view] += node.groups[view][number].distance;
      }
    }
    return node;
  }

  static Group group(const Pattern& pattern, const std::vector<int>& homes) {
    Cells occupied = 0;
    std::vector<int> members;
    for (size_t cell = 0; cell < homes.size(); ++cell) {
      if (!(pattern.homes & only(homes[cell]))) continue;
      occupied |= only(cell);
      members.push_back(homes[cell]);
    }
    const int blank = std::ranges::find(homes, pattern.blank) - homes.begin();
    const int order = Index::order_of(members);
    return {occupied, uint16_t(order), uint16_t(pattern.distance(occupied, blank, order))};
  }

  // Goes breadth first to the roots, which the threads share.
  Work grow_trunk(const Node& start) {
    const uint64_t wanted = std::min(nodes / kNodesPerRoot, kMostRoots);
    trunk_.assign(1, {start});
    while (!trunk_.back().empty() && trunk_.back().size() < wanted && moves_left(0) > 0) {
      const std::vector<Node>& level = trunk_.back();
      std::vector<Node> children;
      children.reserve(2 * level.size());
      for (size_t first = 0; first < level.size(); first += kBatch) {
        const size_t count = std::min(kBatch, level.size() - first);
        expander_.expand(level, first, count, moves_left(0), children);
        co_await breathe();
      }
      nodes += level.size();
      trunk_.push_back(std::move(children));
    }
  }

  // Those that look nearest to the goal come first: they are the likeliest to lead to the answer,
  // and the longest to search.
  Work sort_roots() {
    std::vector<Node>& roots = trunk_.back();
    std::map<int, std::vector<Node>> by_estimate;
    for (size_t root = 0; root < roots.size(); ++root) {
      by_estimate[roots[root].estimates[0] + roots[root].estimates[1]].push_back(roots[root]);
      if (root % kBatch == 0) co_await breathe();
    }
    auto sorted = roots.begin();
    for (const auto& [_, alike] : by_estimate) sorted = std::ranges::copy(alike, sorted).out;
  }

  Work search_below_trunk() {
    next_root_ = 0;
    const int threads = std::min(dives_.size(), 1 + trunk_.back().size() / kRootsPerThread);
    const auto is_under_way = [](const Dive& dive) { return dive.depth > 0; };
    while (true) {
      on_threads(threads, [&](int thread) { search(dives_[thread]); });
      if (found_) co_return;
      if (next_root_ >= trunk_.back().size() && std::ranges::none_of(dives_, is_under_way)) break;
      co_await breathe();
    }
  }

  // For the children of a dive's level `depth`, where level 0 is the roots.
  int moves_left(size_t depth) const { return bound_ - int(trunk_.size() + depth); }

  void search(Dive& dive) {
    dive.levels.resize(bound_ + 1);
    uint64_t expanded = 0;
    for (int batches = 1; !found_; ++batches) {
      while (dive.depth && dive.levels[dive.depth].next == dive.levels[dive.depth].nodes.size()) {
        --dive.depth;
      }
      const size_t count = expand_next_batch(dive);
      expanded += count;
      if (!count || (batches % 64 == 0 && step_is_over())) break;
    }
    nodes += expanded;
  }

  // Returns how many boards that was: none once the roots have run out.
  size_t expand_next_batch(Dive& dive) {
    Level& level = dive.levels[dive.depth];
    const std::vector<Node>& parents = dive.depth ? level.nodes : trunk_.back();
    const size_t first = dive.depth ? level.next : next_root_.fetch_add(kRootsAtOnce);
    if (first >= parents.size()) return 0;
    const size_t count = std::min(dive.depth ? kBatch : kRootsAtOnce, parents.size() - first);
    level.next = first + count;

    const int moves = moves_left(dive.depth);
    Level& below = dive.levels[++dive.depth];
    below.nodes.clear();
    below.next = 0;
    expander_.expand(parents, first, count, moves, below.nodes);
    if (moves == 0 && !below.nodes.empty() && !found_.exchange(true)) publish(path_of(dive));
    return count;
  }

  Answer path_of(const Dive& dive) const {
    Answer cells;
    size_t place = 0;
    const auto climb = [&](const std::vector<Node>& level) {
      cells.push_back(level[place].blank);
      place = level[place].parent;
    };
    for (size_t depth = dive.depth; depth > 0; --depth) climb(dive.levels[depth].nodes);
    std::for_each(trunk_.rbegin(), trunk_.rend(), climb);
    std::ranges::reverse(cells);
    return cells;
  }

  Request request_;
  unshuffle_tiles_view views_[kViews];
  const Expander expander_;
  int bound_ = 0;
  std::vector<std::vector<Node>> trunk_;
  std::vector<Dive> dives_;
  std::atomic<size_t> next_root_ = 0;
  std::atomic<bool> found_ = false;
};

}  // namespace
}  // namespace unshuffle::patterns

unshuffle_job* unshuffle_tiles_search(const unshuffle_tiles_search_request* request) {
  return unshuffle::start<unshuffle::patterns::Search>(request);
}
