// The half of the search that starts at the cube: one length after another, until it meets the
// table. It walks depth-first within each length, so it needs no memory of its own.
#include "common/job.h"
#include "finder/distances.h"
#include "finder/space.h"

namespace unshuffle::finder {
namespace {

class Search : public Job {
 public:
  using Request = unshuffle_find_request;

  static bool accepts(const Request& request) {
    if (!Space::accepts(request.space) || !Table::accepts(request.table, request.table_size)) {
      return false;
    }
    if (!request.grammar || request.context_count < 1 || request.context_count > UINT16_MAX) {
      return false;
    }
    const int32_t* end = request.grammar + request.context_count * request.space.generator_count;
    return *std::max_element(request.grammar, end) < request.context_count && request.starts &&
           request.start_count > 0 && request.shortest >= 0 && request.longest <= kLongest &&
           request.wanted > 0 && request.slack >= 0 && request.threads > 0 &&
           request.threads <= 1024;
  }

  explicit Search(const Request& request)
      : request_(request),
        space_(request.space),
        header_(*reinterpret_cast<const unshuffle_find_header*>(request.table)),
        table_(reinterpret_cast<const uint64_t*>(request.table), request.table_size),
        starts_(pack(request.starts, request.start_count)),
        spent_(request.start_count),
        solved_at_(request.start_count),
        choices_(request.context_count),
        shared_ply_(request.threads > 1 && request.start_count < 1000 ? 3 : 0) {
    if (request.spent) spent_.assign(request.spent, request.spent + request.start_count);
    const int count = request.space.generator_count;
    // Backwards, since the last one pushed is the first one tried.
    for (int at = request.context_count * count - 1; at >= 0; --at) {
      if (request.grammar[at] < 0) continue;
      choices_[at / count].push_back({uint8_t(at % count), uint16_t(request.grammar[at])});
    }
  }

 private:
  using Table = Distances<const uint64_t>;
  static constexpr int kLongest = 255;

  struct Choice {
    uint8_t generator;
    uint16_t context;
  };

  struct Node {
    Position position;
    Choice last;
    uint8_t left;  // the cost still to spend
    uint8_t ply;   // how many generators led here
  };

  // The hashes of one node's children.
  using Hashes = std::array<uint64_t, Space::kMostGenerators>;
  struct Brood {
    Position parent;
    int context = -1;
    Hashes hashes{};
  };

  // One thread's walk. All threads walk the first plies, and each takes a share of what follows.
  struct alignas(64) Walk {
    explicit Walk(int thread = 0) : thread(thread) {}

    int thread;
    int start = -1;
    std::vector<Node> stack;
    std::array<uint8_t, kLongest + 1> path{};
    std::array<Brood, 2> broods;
    uint64_t visited = 0;
    bool was_cut = false;  // whether a greater length would have gone further
    bool is_over = false;
  };

  Work run() override {
    std::vector<Walk> walks(request_.threads);
    for (int length = request_.shortest; length <= request_.longest; ++length) {
      lower_bound = length;
      for (int thread = 0; thread < request_.threads; ++thread) walks[thread] = Walk(thread);
      while (!std::ranges::all_of(walks, &Walk::is_over)) {
        on_threads(request_.threads, [&](int thread) { go_on(walks[thread], length); });
        if (found_ >= request_.wanted) co_return;
        if (step_is_over() || found_ >= pause_at_) {
          pause_at_ = found_ + kAnswersAtOnce;
          co_await std::suspend_always();
        }
      }
      const bool may_be_more = std::ranges::any_of(walks, &Walk::was_cut);
      lower_bound = may_be_more ? length + 1 : UNSHUFFLE_FIND_NEVER;
      if (!may_be_more) break;
    }
  }

  // Walks until this length is done, the step is over, or the caller has enough to read.
  void go_on(Walk& walk, int length) {
    const int enough = std::min(request_.wanted, pause_at_);
    for (int turn = 1; !walk.is_over && found_ < enough; ++turn) {
      if (walk.stack.empty()) {
        take_next_start(walk, length);
      } else {
        const Node node = walk.stack.back();
        walk.stack.pop_back();
        visit(walk, node);
      }
      if (turn % 1024 == 0 && step_is_over()) break;
    }
    nodes += std::exchange(walk.visited, 0);
  }

  void take_next_start(Walk& walk, int length) {
    walk.is_over = ++walk.start == request_.start_count;
    if (walk.is_over) return;
    const int solved = solved_at_[walk.start];
    if (solved && length - solved >= request_.slack) return;
    const Position& position = starts_[walk.start];
    const int left = length - spent_[walk.start];
    ++walk.visited;
    if (may_reach_goal(walk, position.hash(), left)) {
      walk.stack.push_back({position, {0, 0}, uint8_t(left), 0});
    }
  }

  void visit(Walk& walk, const Node& node) {
    if (node.ply == shared_ply_ && thread_for(node) != walk.thread) return;
    walk.path[node.ply] = node.last.generator;
    if ((node.left == 0 || request_.stops_at_goal) && space_.is_goal(node.position)) {
      if (node.left == 0 && (node.ply >= shared_ply_ || walk.thread == 0)) answer(walk, node.ply);
      if (request_.stops_at_goal) return;
    }
    expand(walk, node);
  }

  int thread_for(const Node& node) const {
    return int((node.position.hash() >> 32) % request_.threads);
  }

  // The buckets for the next node's children are on their way while this one's are looked at.
  // Few children live, so only hashes are kept, and those that live are made twice.
  void expand(Walk& walk, const Node& node) {
    const std::vector<Choice>& choices = choices_[node.last.context];
    const size_t own = walk.stack.size() % 2;
    const Hashes& hashes = hash_children(walk.broods[own], node);
    if (!walk.stack.empty()) hash_children(walk.broods[1 - own], walk.stack.back());
    walk.visited += choices.size();
    for (size_t at = 0; at < choices.size(); ++at) {
      const Generator& generator = space_.generators[choices[at].generator];
      const int left = node.left - generator.cost;
      if (!may_reach_goal(walk, hashes[at], left)) continue;
      walk.stack.push_back(
          {generator(node.position), choices[at], uint8_t(left), uint8_t(node.ply + 1)});
    }
  }

  const Hashes& hash_children(Brood& brood, const Node& node) const {
    if (brood.parent == node.position && brood.context == node.last.context) return brood.hashes;
    const Position parent = brood.parent = node.position;
    brood.context = node.last.context;
    uint64_t* hash = brood.hashes.data();
    for (const Choice& choice : choices_[brood.context]) {
      table_.prefetch(*hash++ = space_.generators[choice.generator](parent).hash());
    }
    return brood.hashes;
  }

  bool may_reach_goal(Walk& walk, uint64_t hash, int left) const {
    if (left > header_.radius && !header_.complete) return true;
    const int distance = table_.find(hash);
    if (distance == Table::kAbsent && header_.complete) return false;
    if (distance != Table::kAbsent && distance <= left) return true;
    walk.was_cut = true;
    return false;
  }

  void answer(const Walk& walk, int plies) {
    if (found_++ >= request_.wanted) return;
    if (!solved_at_[walk.start]) solved_at_[walk.start] = int16_t(lower_bound + 1);
    Answer numbers(walk.path.begin(), walk.path.begin() + plies + 1);
    numbers[0] = walk.start;
    publish(std::move(numbers));
  }

  // Each answer takes the caller far longer than it takes the search.
  static constexpr int kAnswersAtOnce = 256;

  const Request request_;  // its pointers are not used after the constructor
  const Space space_;
  const unshuffle_find_header header_;
  const Table table_;
  const std::vector<Position> starts_;
  std::vector<uint8_t> spent_;
  // For each start, the length of its first answer plus 1, or 0.
  std::vector<std::atomic<int16_t>> solved_at_;
  std::vector<std::vector<Choice>> choices_;  // for each context
  const int shared_ply_;
  std::atomic<int> found_ = 0;
  int pause_at_ = kAnswersAtOnce;
};

}  // namespace
}  // namespace unshuffle::finder

unshuffle_job* unshuffle_find(const unshuffle_find_request* request) {
  return unshuffle::start<unshuffle::finder::Search>(request);
}
