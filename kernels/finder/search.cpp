// The forward half of the bidirectional search: IDA* from the starts, pruned by the table of
// distances to the goal. Being depth-first, it needs almost no memory of its own.
#include "common/job.h"
#include "finder/distances.h"
#include "finder/space.h"

namespace unshuffle::finder {
namespace {

class MaskedSearch : public Job {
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
           request.start_count > 0 && request.shortest >= 0 && request.longest <= kMaxLength &&
           request.wanted > 0 && request.slack >= 0 && request.threads > 0 &&
           request.threads <= 1024;
  }

  explicit MaskedSearch(const Request& request)
      : request_(request),
        space_(request.space),
        header_(*reinterpret_cast<const unshuffle_find_header*>(request.table)),
        table_(reinterpret_cast<const uint64_t*>(request.table), request.table_size),
        starts_(pack(request.starts, request.start_count)),
        spent_(request.start_count),
        solved_at_(request.start_count),
        choices_(request.context_count),
        split_ply_(request.threads > 1 && request.start_count < 1000 ? 3 : 0) {
    if (request.spent) spent_.assign(request.spent, request.spent + request.start_count);
    const int count = request.space.generator_count;
    // Backwards, since the last one pushed is the first one tried.
    for (int at = request.context_count * count - 1; at >= 0; --at) {
      if (request.grammar[at] < 0) continue;
      choices_[at / count].push_back({uint8_t(at % count), uint16_t(request.grammar[at])});
    }
  }

 private:
  using Table = PruningTable<const uint64_t>;
  static constexpr int kMaxLength = 255;

  struct Choice {
    uint8_t generator;
    uint16_t context;
  };

  struct Node {
    Position position;
    Choice last;
    uint8_t togo;  // the cost still to spend
    uint8_t ply;   // how many generators led here
  };

  // The hashes of one node's children, with the node that they were computed for.
  using Hashes = std::array<uint64_t, Space::kMaxGenerators>;
  struct Children {
    Position parent;
    int context = -1;
    Hashes hashes{};
  };

  // One thread's search. Every thread searches the plies before split_ply_, where the nodes are
  // shared out by their hashes.
  struct alignas(64) Worker {
    explicit Worker(int thread = 0) : thread(thread) {}

    int thread;
    int start = -1;
    std::vector<Node> stack;
    std::array<uint8_t, kMaxLength + 1> path{};
    std::array<Children, 2> children;
    uint64_t visited = 0;
    bool was_pruned = false;  // whether the bound pruned a node that a longer search would expand
    bool is_over = false;
  };

  Task run() override {
    std::vector<Worker> workers(request_.threads);
    for (int length = request_.shortest; length <= request_.longest; ++length) {
      lower_bound = length;
      for (int thread = 0; thread < request_.threads; ++thread) workers[thread] = Worker(thread);
      while (!std::ranges::all_of(workers, &Worker::is_over)) {
        on_threads(request_.threads, [&](int thread) { run_worker(workers[thread], length); });
        if (found_ >= request_.wanted) co_return;
        if (step_is_over() || found_ >= pause_at_) {
          pause_at_ = found_ + kAnswersAtOnce;
          co_await std::suspend_always();
        }
      }
      const bool may_be_more = std::ranges::any_of(workers, &Worker::was_pruned);
      lower_bound = may_be_more ? length + 1 : UNSHUFFLE_FIND_NEVER;
      if (!may_be_more) break;
    }
  }

  // Searches until this length is done, the step is over, or the caller has enough to read.
  void run_worker(Worker& worker, int length) {
    const int enough = std::min(request_.wanted, pause_at_);
    for (int iteration = 1; !worker.is_over && found_ < enough; ++iteration) {
      if (worker.stack.empty()) {
        take_next_start(worker, length);
      } else {
        const Node node = worker.stack.back();
        worker.stack.pop_back();
        visit(worker, node);
      }
      if (iteration % 1024 == 0 && step_is_over()) break;
    }
    nodes += std::exchange(worker.visited, 0);
  }

  void take_next_start(Worker& worker, int length) {
    worker.is_over = ++worker.start == request_.start_count;
    if (worker.is_over) return;
    const int solved = solved_at_[worker.start];
    if (solved && length - solved >= request_.slack) return;
    const Position& position = starts_[worker.start];
    const int togo = length - spent_[worker.start];
    ++worker.visited;
    if (may_reach_goal(worker, position.hash(), togo)) {
      worker.stack.push_back({position, {0, 0}, uint8_t(togo), 0});
    }
  }

  void visit(Worker& worker, const Node& node) {
    if (node.ply == split_ply_ && thread_for(node) != worker.thread) return;
    worker.path[node.ply] = node.last.generator;
    if ((node.togo == 0 || request_.stops_at_goal) && space_.is_goal(node.position)) {
      if (node.togo == 0 && (node.ply >= split_ply_ || worker.thread == 0))
        answer(worker, node.ply);
      if (request_.stops_at_goal) return;
    }
    expand(worker, node);
  }

  int thread_for(const Node& node) const {
    return int((node.position.hash() >> 32) % request_.threads);
  }

  // Prefetches the next node's children while it looks up this one's. Few children survive pruning,
  // so only their hashes are stored, and the survivors are generated again.
  void expand(Worker& worker, const Node& node) {
    const std::vector<Choice>& choices = choices_[node.last.context];
    const size_t own = worker.stack.size() % 2;
    const Hashes& hashes = hash_children(worker.children[own], node);
    if (!worker.stack.empty()) hash_children(worker.children[1 - own], worker.stack.back());
    worker.visited += choices.size();
    for (size_t at = 0; at < choices.size(); ++at) {
      const Generator& generator = space_.generators[choices[at].generator];
      const int togo = node.togo - generator.cost;
      if (!may_reach_goal(worker, hashes[at], togo)) continue;
      worker.stack.push_back(
          {generator(node.position), choices[at], uint8_t(togo), uint8_t(node.ply + 1)});
    }
  }

  const Hashes& hash_children(Children& children, const Node& node) const {
    if (children.parent == node.position && children.context == node.last.context)
      return children.hashes;
    const Position parent = children.parent = node.position;
    children.context = node.last.context;
    uint64_t* hash = children.hashes.data();
    for (const Choice& choice : choices_[children.context]) {
      table_.prefetch(*hash++ = space_.generators[choice.generator](parent).hash());
    }
    return children.hashes;
  }

  bool may_reach_goal(Worker& worker, uint64_t hash, int togo) const {
    if (togo > header_.radius && !header_.complete) return true;
    const int distance = table_.find(hash);
    if (distance == Table::kAbsent && header_.complete) return false;
    if (distance != Table::kAbsent && distance <= togo) return true;
    worker.was_pruned = true;
    return false;
  }

  void answer(const Worker& worker, int plies) {
    if (found_++ >= request_.wanted) return;
    if (!solved_at_[worker.start]) solved_at_[worker.start] = int16_t(lower_bound + 1);
    Answer numbers(worker.path.begin(), worker.path.begin() + plies + 1);
    numbers[0] = worker.start;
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
  const int split_ply_;
  std::atomic<int> found_ = 0;
  int pause_at_ = kAnswersAtOnce;
};

}  // namespace
}  // namespace unshuffle::finder

unshuffle_job* unshuffle_find(const unshuffle_find_request* request) {
  return unshuffle::start<unshuffle::finder::MaskedSearch>(request);
}
