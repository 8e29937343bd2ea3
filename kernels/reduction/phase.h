// Phase: what the beam asks of a state. How far is it from the goal, and how far are its children?
#pragma once

#include <optional>

#include "common/compiler.h"
#include "reduction/coordinate.h"
#include "reduction/flips.h"
#include "reduction/perimeter.h"

namespace unshuffle::reduction {

// A cost below kFar is an exact distance. Any other is kFar and the sum of the heuristics.
constexpr int kFar = Perimeter::kAbsent;

struct Estimate {
  uint32_t cost = 0;
  uint64_t hash = 0;  // of the coordinates
};

using Hashes = std::array<uint64_t, kColumns>;
struct Estimates {
  std::array<uint32_t, kColumns> costs;
  Hashes hashes;
};

inline void mix(uint64_t& hash, uint64_t word) {
  hash = (std::rotl(hash, 23) ^ word) * 0x9E37'79B9'7F4A'7C15;
}

class Phase {
 public:
  static bool accepts(const unshuffle_phase& spec) {
    const auto is_sound = [&](const auto& each) { return Heuristic::accepts(each, spec.moves); };
    return spec.heuristic_count > 0 && spec.heuristic_count <= kMostHeuristics &&
           std::all_of(spec.heuristics, spec.heuristics + spec.heuristic_count, is_sound) &&
           spec.successors && spec.variants && spec.variant_count > 0 && spec.width > 0 &&
           spec.width < 1 << 22 && spec.repeats > 0 && spec.wanted > 0 && spec.slack >= 0 &&
           spec.flip_count >= 0 && spec.flip_count <= Flips::kMost &&
           spec.variant_count << spec.flip_count <= 1 << 16 &&
           (!spec.perimeter || spec.perimeter_words > 1000);
  }

  explicit Phase(const unshuffle_phase& spec)
      : spec(spec),
        heuristics(heuristics_of(spec)),
        perimeter(spec.perimeter, spec.perimeter_words),
        flips(spec, heuristics[0]) {
    for (int place = 0; place < kPlaces; ++place) {
      for (int move = 0; move < spec.moves.count; ++move) {
        if (permutation(move)[place] != place) moved_[move].push_back(place);
      }
    }
  }

  void apply(int move, const State& before, State& after) const {
    after = before;
    const uint8_t* sources = permutation(move);
    for (const int place : moved_[move]) after[place] = before[sources[place]];
  }

  // An opening is a variant's number, and below it a bit for each flip.
  void open(int opening, const State& before, State& after) const {
    const uint8_t* sources = spec.variants + 2 * (opening >> spec.flip_count) * kPlaces;
    const uint8_t* names = sources + kPlaces;
    for (int place = 0; place < kPlaces; ++place) after[place] = names[before[sources[place]]];
    flips.apply(opening, after);
  }

  // Nothing if this phase's moves can't take the state to its goal.
  std::optional<Estimate> estimate(const State& state) const {
    Estimate estimate;
    Terms terms;
    for (const Heuristic& heuristic : heuristics) {
      uint64_t word = 0;
      uint32_t index = 0;
      for (const Coordinate& coordinate : heuristic.coordinates) {
        if (!coordinate.read(state, terms)) return {};
        mix(estimate.hash, word = coordinate.word(terms));
        if (!coordinate.is_reachable(word)) return {};
        if (heuristic.costs) index = index * coordinate.values() + coordinate.index(word);
      }
      const int cost = heuristic.costs ? heuristic.costs[index] : std::popcount(word);
      if (cost == Heuristic::kUnreachable) return {};
      estimate.cost += heuristic.weight * cost;
    }
    estimate.cost = refined(estimate.cost, estimate.hash);
    return estimate;
  }

  // For the moves in `wanted`. Every entry is prefetched before any is read.
  void estimate_children(const State& state, std::span<const uint8_t> wanted,
                         Estimates& children) const {
    const int count = wanted.size();
    std::array<std::array<uint32_t, kColumns>, kMostHeuristics> indexes;
    Terms terms;
    Words words;
    std::fill_n(children.costs.begin(), count, 0);
    std::fill_n(children.hashes.begin(), count, 0);
    for (size_t number = 0; number < heuristics.size(); ++number) {
      const Heuristic& heuristic = heuristics[number];
      auto& index = indexes[number];
      std::fill_n(index.begin(), count, 0);
      for (const Coordinate& coordinate : heuristic.coordinates) {
        coordinate.read(state, terms);
        coordinate.words_after_moves(terms, words);
        // In place, since the moves rise.
        for (int at = 0; at < count; ++at) mix(children.hashes[at], words[at] = words[wanted[at]]);
        coordinate.append_indexes({words.data(), wanted.size()}, index.data());
      }
      for (int at = 0; heuristic.costs && at < count; ++at) {
        prefetch_line(heuristic.costs + index[at]);
      }
    }
    std::array<uint32_t, kColumns> highest{};
    for (size_t number = 0; number < heuristics.size(); ++number) {
      const Heuristic& heuristic = heuristics[number];
      for (int at = 0; at < count; ++at) {
        const uint32_t index = indexes[number][at];
        const uint32_t cost = heuristic.costs ? heuristic.costs[index] : index;
        children.costs[at] += heuristic.weight * cost;
        highest[at] = std::max(highest[at], cost);
      }
    }
    // No heuristic is above the distance, so most children are seen to be outside the perimeter.
    const uint32_t reach = perimeter ? (perimeter.radius() + 1) * kMoveCost : 0;
    for (int at = 0; at < count; ++at) {
      if (perimeter && highest[at] <= reach) perimeter.prefetch(children.hashes[at]);
    }
    for (int at = 0; at < count; ++at) {
      uint32_t& cost = children.costs[at];
      cost = highest[at] <= reach ? refined(cost, children.hashes[at]) : kFar + cost;
    }
  }

  // These two read no table.
  uint64_t hash(const State& state) const {
    uint64_t hash = 0;
    for_each_coordinate(state, [&](auto& each, auto& terms) { mix(hash, each.word(terms)); });
    return hash;
  }

  void hash_children(const State& state, Hashes& hashes) const {
    hashes.fill(0);
    Words words;
    for_each_coordinate(state, [&](auto& each, auto& terms) {
      each.words_after_moves(terms, words);
      for (int move = 0; move < spec.moves.count; ++move) mix(hashes[move], words[move]);
    });
  }

  const unshuffle_phase spec;
  const std::vector<Heuristic> heuristics;
  const Perimeter perimeter;
  const Flips flips;

 private:
  static constexpr int kMostHeuristics = 8;

  static std::vector<Heuristic> heuristics_of(const unshuffle_phase& spec) {
    std::vector<Heuristic> all;
    for (int at = 0; at < spec.heuristic_count; ++at)
      all.emplace_back(spec.heuristics[at], spec.moves);
    return all;
  }

  const uint8_t* permutation(int move) const { return spec.moves.permutations + move * kPlaces; }

  // A sum of 0 is not enough for a goal: each heuristic may be content with a different hold.
  uint32_t refined(uint32_t sum, uint64_t hash) const {
    const int distance = perimeter ? perimeter.distance(hash) : 0;
    return distance == kFar || (distance == 0 && sum) ? kFar + sum : distance;
  }

  template <class Visit>
  void for_each_coordinate(const State& state, Visit visit) const {
    Terms terms;
    for (const Heuristic& heuristic : heuristics) {
      for (const Coordinate& coordinate : heuristic.coordinates) {
        coordinate.read(state, terms);
        visit(coordinate, terms);
      }
    }
  }

  std::array<std::vector<uint8_t>, kColumns> moved_;  // for each move, the places that it changes
};

}  // namespace unshuffle::reduction
