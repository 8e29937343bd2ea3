// A beam search through the phases of a reduction.
//
// At each length the beam keeps the states with the lowest estimates. The paths through one phase
// join the next phase's beam at their own lengths, so a longer path that leaves less to do can win.
#include <cstring>
#include <deque>
#include <functional>

#include "common/job.h"
#include "common/vectors.h"
#include "reduction/phase.h"

namespace unshuffle::reduction {
namespace {

// A beam that has not reached its goal in so many moves is circling a local minimum.
constexpr int kLongestPhase = 60;

// How a state was reached: by a move, or by starting a phase in one of its variants.
struct BackPointer {
  int32_t previous;
  uint16_t choice;
  bool is_variant;
};

struct Node {
  State state;
  int32_t back_pointer;
  int16_t length;
  uint8_t last_move;  // kNoMove at the start of a phase
};
constexpr uint8_t kNoMove = UNSHUFFLE_PHASE_MOVES;

// A state that is only made if the beam has room for it. Its rank is its cost, then random bits.
struct Candidate {
  uint32_t parent, hash;
  uint16_t choice, rank;
};
constexpr int kTieBits = 2, kRanks = 4096, kNoRank = kRanks;

// Counts how often each hash was kept. A collision forgets, which only lets a repeat through.
class Repeats {
 public:
  explicit Repeats(int width) : entries_(std::bit_ceil(8u * width)) {}

  int count(uint32_t hash) {
    Entry& entry = entries_[hash / 16 % entries_.size()];
    if (entry.hash != hash) entry = {hash, 0};
    return ++entry.count;
  }

 private:
  struct Entry {
    uint32_t hash, count;
  };
  std::vector<Entry> entries_;
};

class PhasesSearch : public Job {
 public:
  using Request = unshuffle_phases_search;

  static bool accepts(const Request& request) {
    return request.state && request.phases && request.phase_count > 0 && request.threads > 0 &&
           std::all_of(request.phases, request.phases + request.phase_count, Phase::accepts) &&
           (!request.vectors || has_vectors());
  }

  explicit PhasesSearch(const Request& request) : request_(request), finished_(1) {
    std::memcpy(finished_[0].state.data(), request.state, kPlaces);
    finished_[0].back_pointer = -1;
  }

 private:
  static constexpr int kChunk = 256;              // parents that a thread expands at a time
  static constexpr size_t kKeptAtOnce = 1 << 14;  // candidates that are looked at between yields

  Task run() override {
    for (const unshuffle_phase& spec : std::span(request_.phases, request_.phase_count)) {
      const Phase phase(spec);
      starts_ = std::exchange(finished_, {});
      if (starts_.empty()) co_return;
      co_await search(phase);
    }
    for (const Node& node : finished_) publish(answer_for(node));
  }

  Task search(const Phase& phase) {
    Repeats repeats(phase.spec.width);
    beam_.clear();
    size_t next_start = 0;
    longest_ = starts_[0].length + kLongestPhase;
    for (int length = starts_[0].length; length <= longest_; ++length) {
      co_await expand(phase);
      const size_t children = candidates_.size();
      for (; next_start < starts_.size() && starts_[next_start].length == length; ++next_start) {
        with_vectors(request_.vectors, [&] { add_variants(phase, next_start); });
        co_await yield();
      }
      co_await select(phase, children, length, repeats);
      if (int(finished_.size()) == phase.spec.wanted) break;
    }
  }

  Candidate candidate(size_t parent, int choice, const Estimate& estimate) const {
    const uint32_t hash = (estimate.hash ^ request_.seed) * 0xD6E8'FEB8'6659'FD93 >> 32;
    const uint32_t rank = estimate.cost << kTieBits | (hash + parent) % (1 << kTieBits);
    return {uint32_t(parent), hash, uint16_t(choice), uint16_t(std::min<int>(rank, kRanks - 1))};
  }

  void add_variants(const Phase& phase, size_t start) {
    State state, flipped;
    const auto add = [&](int opening, const State& opened) {
      if (const auto estimate = phase.estimate(opened)) {
        candidates_.push_back(candidate(start, opening, *estimate));
      }
    };
    for (int variant = 0; variant < phase.spec.variant_count; ++variant) {
      const int opening = variant << phase.spec.flip_count;
      phase.open(opening, starts_[start].state, state);
      if (!phase.spec.flip_count) add(opening, state);
      for (const int set : phase.flips.best_sets(state)) {
        phase.flips.apply(set, flipped = state);
        add(opening | set, flipped);
      }
    }
    nodes += phase.spec.variant_count;
  }

  // For `count` candidates, whose values are not kept. A wide beam's would take long at one go.
  Task make_room(size_t count) {
    if (count > candidates_.capacity()) candidates_ = std::vector<Candidate>();
    candidates_.reserve(std::bit_ceil(count));
    while (candidates_.size() != count) {
      candidates_.resize(std::min(count, candidates_.size() + (1 << 20)));
      co_await yield();
    }
  }

  Task expand(const Phase& phase) {
    co_await make_room(beam_.size() * phase.spec.moves.count);
    auto expand_chunk = [&](int64_t chunk) {
      const size_t first = chunk * kChunk, end = std::min(beam_.size(), first + kChunk);
      with_vectors(request_.vectors, [&] { expand(phase, first, end); });
    };
    const int chunks = (beam_.size() + kChunk - 1) / kChunk;
    co_await parallel_for(std::clamp(chunks / 4, 1, request_.threads), chunks, expand_chunk);
    nodes += candidates_.size();
  }

  void expand(const Phase& phase, size_t first, size_t end) {
    const int moves = phase.spec.moves.count;
    std::array<uint8_t, kColumns> wanted;
    Estimates estimates;
    for (size_t parent = first; parent < end; ++parent) {
      const Node& node = beam_[parent];
      uint64_t allowed = (uint64_t(1) << moves) - 1;
      if (node.last_move != kNoMove) allowed &= phase.spec.successors[node.last_move];
      int count = 0;
      for (; allowed; allowed &= allowed - 1) wanted[count++] = std::countr_zero(allowed);
      phase.estimate_children(node.state, {wanted.data(), size_t(count)}, estimates);
      Candidate* slots = &candidates_[parent * moves];
      for (int at = 0; at < count; ++at) {
        slots[at] = candidate(parent, wanted[at], {estimates.costs[at], estimates.hashes[at]});
      }
      for (int at = count; at < moves; ++at) slots[at].rank = kNoRank;
    }
  }

  // Makes the next beam. The candidates before `children` are moves, and the rest are starts.
  Task select(const Phase& phase, size_t children, int length, Repeats& repeats) {
    const size_t width = phase.spec.width;
    std::vector<uint32_t> counts(kRanks + 1);
    for (const Candidate& each : candidates_) ++counts[each.rank];
    next_beam_.clear();
    next_beam_.reserve(width);
    const int least = std::ranges::find_if(counts, std::identity()) - counts.begin();
    if (least >> kTieBits < kFar) {
      longest_ = std::min(longest_, length + (least >> kTieBits) + phase.spec.slack);
    }
    // With this few moves left, only what is in the perimeter can still arrive.
    const int moves_left = longest_ - length;
    const int ranks =
        moves_left <= phase.perimeter.radius() ? (moves_left + 1) << kTieBits : kRanks;
    for (int rank = least; rank < ranks && next_beam_.size() < width;) {
      co_await yield();
      rank = sort_next(counts, rank, ranks, width + width / 4);
      for (size_t at = 0; at < sorted_.size() && next_beam_.size() < width; ++at) {
        if (at % kKeptAtOnce == 0) co_await yield();
        const Candidate& each = candidates_[sorted_[at]];
        const bool is_goal = each.rank >> kTieBits == 0;
        if (is_goal ? int(finished_.size()) < phase.spec.wanted
                    : repeats.count(each.hash) <= phase.spec.repeats) {
          make(phase, each, sorted_[at] >= children, length, is_goal ? finished_ : next_beam_);
        }
      }
    }
    std::swap(beam_, next_beam_);
  }

  // A counting sort of about `enough` candidates from rank `first` to at most `last`.
  // Returns the rank after them.
  int sort_next(std::vector<uint32_t>& counts, int first, int last, size_t enough) {
    int end = first;
    uint32_t total = 0;
    for (; end < last && total < enough; ++end) total += std::exchange(counts[end], total);
    sorted_.resize(total);
    for (size_t at = 0; total && at < candidates_.size(); ++at) {
      const int rank = candidates_[at].rank;
      if (rank >= first && rank < end) sorted_[counts[rank]++] = at;
    }
    return end;
  }

  void make(const Phase& phase, const Candidate& candidate, bool is_start, int length,
            std::vector<Node>& list) {
    const Node& parent = (is_start ? starts_ : beam_)[candidate.parent];
    Node& node = list.emplace_back();
    if (is_start) {
      phase.open(candidate.choice, parent.state, node.state);
    } else {
      phase.apply(candidate.choice, parent.state, node.state);
    }
    node.back_pointer = back_pointers_.size();
    node.length = length;
    node.last_move = is_start ? kNoMove : candidate.choice;
    // Flips only rename pieces, so the answer has no need of them.
    const int choice = is_start ? candidate.choice >> phase.spec.flip_count : candidate.choice;
    back_pointers_.push_back({parent.back_pointer, uint16_t(choice), is_start});
  }

  Answer answer_for(const Node& node) const {
    Answer backwards;
    int moves = 0;
    for (int at = node.back_pointer; at >= 0; at = back_pointers_[at].previous, ++moves) {
      if (back_pointers_[at].is_variant) backwards.push_back(std::exchange(moves, -1));
      backwards.push_back(back_pointers_[at].choice);
    }
    return {backwards.rbegin(), backwards.rend()};
  }

  const Request request_;
  std::vector<Node> finished_, starts_;  // the paths through this phase and the last, by length
  std::vector<Node> beam_, next_beam_;
  std::vector<Candidate> candidates_;
  std::vector<uint32_t> sorted_;
  std::deque<BackPointer>
      back_pointers_;  // it grows to millions, which a vector would stop to copy
  int longest_ = 0;    // that a path through this phase may be
};

}  // namespace
}  // namespace unshuffle::reduction

unshuffle_job* unshuffle_search_phases(const unshuffle_phases_search* request) {
  return unshuffle::start<unshuffle::reduction::PhasesSearch>(request);
}
