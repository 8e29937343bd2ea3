// Fills a heuristic's table: breadth-first from its goals, and then smoothed.
//
// A beam ranks states by a sum of such costs, and bare distances would leave it with ties. So each
// entry is made a soft minimum of its neighbours, which is lower where more ways lead to the goal.
#include <cmath>
#include <cstring>

#include "common/compiler.h"
#include "common/job.h"
#include "common/vectors.h"
#include "reduction/coordinate.h"

namespace unshuffle::reduction {
namespace {

// The soft minimum's temperature: a neighbour that costs this much more weighs e times less. So one
// move weighs e cubed, or 20, which is about the branching factor.
constexpr double kSoftness = kMoveCost / 3.0;

using Indexes = std::array<uint32_t, kColumns>;

// A coordinate's values, and what each move makes of them.
struct Numbering {
  std::vector<uint32_t> keys;        // of each value a subset's word; of each class its first rank
  uint32_t class_size = 1;           // ranks that share a head
  std::vector<uint32_t> move_table;  // [value][move], or empty if that would be large
};

class HeuristicBuild : public Job {
 public:
  using Request = unshuffle_heuristic_build;

  static bool accepts(const Request& request) {
    return Heuristic::accepts(request.heuristic, request.moves) && request.heuristic.table &&
           request.goals && request.goal_count > 0 &&
           (!request.heuristic.coordinates->symmetry_count ||
            request.heuristic.coordinate_count == 1) &&
           request.threads > 0;
  }

  explicit HeuristicBuild(const Request& request)
      : request_(request),
        moves_(request.moves.count),
        heuristic_(request.heuristic, request.moves),
        costs_(heuristic_.costs, heuristic_.size),
        goals_(request.goal_count) {
    std::memcpy(goals_.data(), request.goals, goals_.size() * kPlaces);
  }

 private:
  static constexpr uint8_t kUnreachable = Heuristic::kUnreachable;
  static constexpr int kChunk = 4096, kLargestMoveTable = 120'000;

  Task run() override {
    Answer counts;
    bool is_as_requested = true;
    for (const Coordinate& coordinate : heuristic_.coordinates) {
      Numbering& numbering = numberings_.emplace_back();
      if (coordinate.is_pairing()) {
        counts.push_back(number_pairings(coordinate, numbering));
      } else {
        co_await number_subsets(coordinate, numbering);
        counts.push_back(numbering.keys.size() >> coordinate.is_halved());
      }
      is_as_requested &= counts.back() == coordinate.values();
    }
    publish(counts);
    if (!is_as_requested) co_return;
    for (size_t at = 0; at < numberings_.size(); ++at) co_await tabulate_moves(at);
    co_await find_distances();
    for (int sweep = 0; sweep < request_.sweeps; ++sweep) co_await smooth();
  }

  // Calls body(first, end) on the threads, for chunks that cover 0 ... count - 1.
  template <class Body>
  Task for_each_chunk(uint32_t count, Body& body) {
    auto one_chunk = [&](uint32_t chunk) {
      body(chunk * kChunk, std::min(count, (chunk + 1) * kChunk));
    };
    co_await parallel_for(request_.threads, (count + kChunk - 1) / kChunk, one_chunk);
  }

  void count_progress(uint32_t entries) {
    fraction = std::min(0.99, double(nodes += entries) / costs_.size() / (1 + request_.sweeps));
  }

  // Its values are the words that the moves can reach from the goals.
  Task number_subsets(const Coordinate& coordinate, Numbering& numbering) {
    const std::span<RankBlock> blocks = coordinate.blocks();
    std::vector<uint32_t>& words = numbering.keys;
    const auto add = [&](uint64_t word) {
      if (!blocks[word / 32].has(word)) words.push_back(word);
      blocks[word / 32].members |= 1u << word % 32;
    };
    Terms terms;
    Words children;
    for (const State& goal : goals_) {
      coordinate.read(goal, terms);
      add(coordinate.word(terms));
    }
    for (size_t at = 0; at < words.size(); ++at) {
      coordinate.read(words[at], terms);
      with_vectors(has_vectors_, [&] { coordinate.words_after_moves(terms, children); });
      std::for_each_n(children.begin(), moves_, add);
      if (at % kChunk == 0) co_await yield();
    }
    words.clear();
    for (size_t at = 0; at < blocks.size(); ++at) {
      blocks[at].members_before = words.size();
      for (uint32_t rest = blocks[at].members; rest; rest &= rest - 1) {
        words.push_back(32 * at + std::countr_zero(rest));
      }
    }
  }

  // Returns how many values it has. A class of heads is represented by the first in rank.
  static int number_pairings(const Coordinate& coordinate, Numbering& numbering) {
    const Pairings all = coordinate.pairings();
    const uint32_t count = all.count() >> coordinate.is_even();
    if (!coordinate.symmetry_count()) return count;
    const uint32_t size = numbering.class_size =
        count / (all.slots * (all.slots - 1) * (all.slots - 2) * (all.slots - 3));
    for (uint32_t first = 0; first < count; first += size) {
      const uint64_t word = pairing_ranked(coordinate, first);
      std::vector<uint32_t> images;
      for (int symmetry = 0; symmetry < coordinate.symmetry_count(); ++symmetry) {
        images.push_back(coordinate.rank(coordinate.conjugate(word, symmetry)) / size * size);
      }
      const auto least = std::ranges::min_element(images);
      if (*least == first) numbering.keys.push_back(first);
      const auto number = std::ranges::lower_bound(numbering.keys, *least) - numbering.keys.begin();
      coordinate.heads()[word % kHeads] = {uint32_t(*least - number * size),
                                           uint8_t(least - images.begin()),
                                           std::ranges::count(images, *least) > 1};
    }
    return numbering.keys.size() * size;
  }

  static uint64_t pairing_ranked(const Coordinate& coordinate, uint32_t rank) {
    const Pairings all = coordinate.pairings();
    const uint64_t word = all.word(rank << coordinate.is_even());
    return !coordinate.is_even() || all.is_even(word) ? word : all.word(2 * rank + 1);
  }

  uint64_t word_of(size_t at, uint32_t value) const {
    const Coordinate& coordinate = heuristic_.coordinates[at];
    const auto& [keys, size, move_table] = numberings_[at];
    if (!coordinate.is_pairing()) return keys[value];
    return pairing_ranked(coordinate, keys.empty() ? value : keys[value / size] + value % size);
  }

  void values_after_moves(size_t at, uint32_t value, uint32_t* values) const {
    const Coordinate& coordinate = heuristic_.coordinates[at];
    Terms terms;
    Words words;
    coordinate.read(word_of(at, value), terms);
    coordinate.words_after_moves(terms, words);
    for (int move = 0; move < moves_; ++move) values[move] = coordinate.index(words[move]);
  }

  Task tabulate_moves(size_t at) {
    const int values = heuristic_.coordinates[at].values();
    if (values > kLargestMoveTable) co_return;
    std::vector<uint32_t>& table = numberings_[at].move_table;
    table.resize(values * moves_);
    auto fill_rows = [&](uint32_t first, uint32_t end) {
      for (uint32_t value = first; value < end; ++value) {
        values_after_moves(at, value, &table[value * moves_]);
      }
    };
    co_await for_each_chunk(values, fill_rows);
  }

  void neighbours_of(uint32_t index, Indexes& neighbours) const {
    with_vectors(has_vectors_, [&] { find_neighbours(index, neighbours); });
  }

  void find_neighbours(uint32_t index, Indexes& neighbours) const {
    std::fill_n(neighbours.begin(), moves_, 0);
    uint32_t stride = 1;
    for (size_t at = numberings_.size(); at-- > 0;) {
      const uint32_t count = heuristic_.coordinates[at].values(), value = index % count;
      const std::vector<uint32_t>& table = numberings_[at].move_table;
      Indexes computed;
      if (table.empty()) values_after_moves(at, value, computed.data());
      const uint32_t* values = table.empty() ? computed.data() : &table[value * moves_];
      for (int move = 0; move < moves_; ++move) neighbours[move] += stride * values[move];
      index /= count;
      stride *= count;
    }
  }

  // Threads may race here, but all write the same distance.
  bool reach(uint32_t index, uint8_t distance) {
    const std::atomic_ref entry(costs_[index]);
    if (entry.load(std::memory_order_relaxed) != kUnreachable) return false;
    entry.store(distance, std::memory_order_relaxed);
    return true;
  }

  // Where a head is symmetric, one state has several entries, and a move leads to only one.
  Task add_twins(uint8_t distance) {
    const Coordinate& coordinate = heuristic_.coordinates[0];
    const uint32_t size = numberings_[0].class_size;
    auto fill_class = [&](int64_t number) {
      if (!coordinate.heads()[word_of(0, number * size) % kHeads].is_symmetric) return;
      for (uint32_t index = number * size; index < (number + 1) * size; ++index) {
        if (costs_[index] != distance) continue;
        const uint64_t word = word_of(0, index);
        for (int symmetry = 0; symmetry < coordinate.symmetry_count(); ++symmetry) {
          const uint64_t image = coordinate.conjugate(word, symmetry);
          if (image % kHeads != word % kHeads) continue;
          reach(number * size + coordinate.rank(image) % size, distance);
        }
      }
    };
    co_await parallel_for(request_.threads, costs_.size() / size, fill_class);
  }

  void mark_goals() {
    std::vector<uint32_t> reached;
    Terms terms;
    for (const State& goal : goals_) {
      uint32_t index = 0;
      for (const Coordinate& coordinate : heuristic_.coordinates) {
        coordinate.read(goal, terms);
        index = index * coordinate.values() + coordinate.index(coordinate.word(terms));
      }
      if (reach(index, 0)) reached.push_back(index);
    }
    Indexes neighbours;
    for (size_t at = 0; at < reached.size(); ++at) {
      neighbours_of(reached[at], neighbours);
      for (int move = 0; move < moves_; ++move) {
        if (request_.goal_moves >> move & 1 && reach(neighbours[move], 0)) {
          reached.push_back(neighbours[move]);
        }
      }
    }
  }

  // Calls visit(index) for the entries at `distance`, and counts them in `found`.
  template <class Visit>
  Task for_each_at(uint8_t distance, std::atomic<int>& found, Visit& visit) {
    auto scan = [&](uint32_t first, uint32_t end) {
      int count = 0;
      for (uint32_t index = first; index < end; ++index) {
        if (std::atomic_ref(costs_[index]).load(std::memory_order_relaxed) != distance) continue;
        visit(index);
        ++count;
      }
      found += count;
      count_progress(count);
    };
    co_await for_each_chunk(costs_.size(), scan);
  }

  Task find_distances() {
    auto clear = [&](uint32_t first, uint32_t end) {
      std::ranges::fill(costs_.subspan(first, end - first), kUnreachable);
    };
    co_await for_each_chunk(costs_.size(), clear);
    mark_goals();
    Answer counts;
    uint8_t distance = 0;
    auto expand = [&](uint32_t index) {
      Indexes neighbours;
      neighbours_of(index, neighbours);
      for (int move = 0; move < moves_; ++move) prefetch_line(&costs_[neighbours[move]]);
      for (int move = 0; move < moves_; ++move) reach(neighbours[move], distance + 1);
    };
    for (; !request_.radius || distance < request_.radius; ++distance) {
      std::atomic<int> found = 0;
      co_await for_each_at(distance, found, expand);
      if (!found) break;
      counts.push_back(found);
      if (heuristic_.coordinates[0].symmetry_count()) co_await add_twins(distance + 1);
    }
    publish(counts);
    co_await turn_into_costs(distance);
  }

  // All that is beyond `farthest` counts as one move more, or with no radius stays unreachable.
  Task turn_into_costs(int farthest) {
    std::array<uint8_t, 256> cost_of;
    for (int each = 0; each < 256; ++each) {
      cost_of[each] = std::min(std::min(each, farthest + 1) * kMoveCost, kUnreachable - 1);
    }
    if (!request_.radius) cost_of[kUnreachable] = kUnreachable;
    auto convert = [&](uint32_t first, uint32_t end) {
      for (uint8_t& entry : costs_.subspan(first, end - first)) entry = cost_of[entry];
    };
    co_await for_each_chunk(costs_.size(), convert);
  }

  Task smooth() {
    std::array<float, 256> shares;
    for (int cost = 0; cost < 256; ++cost) shares[cost] = std::exp(-cost / kSoftness);
    const std::vector<uint8_t> before(costs_.begin(), costs_.end());
    auto sweep = [&](uint32_t first, uint32_t end) {
      Indexes neighbours;
      for (uint32_t index = first; index < end; ++index) {
        if (before[index] == 0 || before[index] == kUnreachable) continue;
        neighbours_of(index, neighbours);
        float sum = 0;
        for (int move = 0; move < moves_; ++move) sum += shares[before[neighbours[move]]];
        const long cost = std::lround(kMoveCost - kSoftness * std::log(sum));
        costs_[index] = std::clamp<long>(cost, 1, kUnreachable - 1);
      }
      count_progress(end - first);
    };
    co_await for_each_chunk(costs_.size(), sweep);
  }

  const Request request_;
  const int moves_;
  const Heuristic heuristic_;
  const std::span<uint8_t> costs_;
  std::vector<State> goals_;
  std::vector<Numbering> numberings_;
  const bool has_vectors_ = has_vectors();
};

}  // namespace
}  // namespace unshuffle::reduction

unshuffle_job* unshuffle_build_heuristic(const unshuffle_heuristic_build* request) {
  return unshuffle::start<unshuffle::reduction::HeuristicBuild>(request);
}
