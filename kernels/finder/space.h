// Positions packed into two words, and the generators that act on them.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "api.h"

namespace unshuffle::finder {

constexpr int kPlaces = UNSHUFFLE_FIND_PLACES, kFirstCorner = 12, kFirstCentre = 20, kCodes = 32;

// 0 for an edge, 1 for a corner, 2 for a centre.
constexpr int kind_of(int place) { return (place >= kFirstCorner) + (place >= kFirstCentre); }
constexpr int mask_of(int place) { return place < kFirstCentre ? kCodes - 1 : 7; }
constexpr int shift_of(int place) {
  if (place >= kFirstCentre) return 40 + 3 * (place - kFirstCentre);
  return 5 * (place % kFirstCorner);
}

struct Position {
  uint64_t edges = 0;
  uint64_t corners = 0;  // and, above them, the centres

  auto operator<=>(const Position&) const = default;

  uint64_t hash() const {
    uint64_t mixed = edges * 0x9e3779b97f4a7c15;
    mixed = ((mixed ^ mixed >> 32) + corners) * 0xd6e8feb86659fd93;
    return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93;
  }
};

inline std::vector<Position> pack(const uint8_t* codes, int count) {
  std::vector<Position> positions(count);
  for (Position& position : positions) {
    for (int place = 0; place < kPlaces; ++place) {
      uint64_t& word = place < kFirstCorner ? position.edges : position.corners;
      word |= uint64_t(*codes++ & mask_of(place)) << shift_of(place);
    }
  }
  return positions;
}

class Generator {
 public:
  Generator(const unshuffle_find_space& space, int number) : cost(space.costs[number]) {
    size_t edges = 0, corners = 0;
    for (int place = 0; place < kPlaces; ++place) {
      const int source = space.sources[number * kPlaces + place];
      const int twists = place < kFirstCentre ? space.twists[number * kPlaces + place] : 0;
      if (source == place && twists == 0) continue;
      const bool is_edge = place < kFirstCorner;
      const size_t at = is_edge ? edges++ : corners++;
      if (at / kBlockSize == blocks_.size()) blocks_.emplace_back();
      PieceMove& piece_move = (is_edge ? blocks_[at / kBlockSize].edges
                                       : blocks_[at / kBlockSize].corners)[at % kBlockSize];
      piece_move.shift = shift_of(source);
      for (int bits = 0; bits < kCodes; ++bits) {
        const uint64_t code = bits & mask_of(place);
        uint64_t turned = code;
        for (int twist = 0; twist < twists; ++twist) {
          turned = space.turned[kind_of(place) * kCodes + turned] % kCodes;
        }
        piece_move.change[bits] = code << shift_of(source) ^ turned << shift_of(place);
      }
    }
  }

  Position operator()(const Position& from) const {
    Position to = from;
    for (const Block& block : blocks_) {
      for (const PieceMove& piece_move : block.edges) to.edges ^= piece_move(from.edges);
      for (const PieceMove& piece_move : block.corners) to.corners ^= piece_move(from.corners);
    }
    return to;
  }

  int cost;

 private:
  // Moves one piece. change[its code] is an XOR mask that clears it from its old place and writes
  // it, twisted, in its new one.
  struct PieceMove {
    uint64_t operator()(uint64_t word) const { return change[(word >> shift) % kCodes]; }

    int shift = 0;
    std::array<uint64_t, kCodes> change{};
  };

  // Pieces move in blocks of four edges and four corners, as in a face turn, so that the compiler
  // can unroll the loops. Unused entries do nothing.
  static constexpr int kBlockSize = 4;
  struct Block {
    std::array<PieceMove, kBlockSize> edges, corners;
  };

  std::vector<Block> blocks_;
};

struct Space {
  static constexpr int kMaxGenerators = 255;

  static bool accepts(const unshuffle_find_space& space) {
    if (space.generator_count < 1 || space.generator_count > kMaxGenerators) return false;
    if (!space.costs || !space.sources || !space.twists || !space.turned) return false;
    for (int at = 0; at < space.generator_count * kPlaces; ++at) {
      const int source = space.sources[at];
      if (source >= kPlaces || kind_of(source) != kind_of(at % kPlaces)) return false;
      if (space.twists[at] > 2 || space.costs[at / kPlaces] == 0) return false;
    }
    return space.goals && space.goal_count > 0;
  }

  explicit Space(const unshuffle_find_space& space) : goals(pack(space.goals, space.goal_count)) {
    for (int number = 0; number < space.generator_count; ++number) {
      generators.emplace_back(space, number);
    }
    std::sort(goals.begin(), goals.end());
  }

  bool is_goal(const Position& position) const {
    return std::binary_search(goals.begin(), goals.end(), position);
  }

  std::vector<Generator> generators;
  std::vector<Position> goals;
};

}  // namespace unshuffle::finder
