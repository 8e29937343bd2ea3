// Fills a table of distances by breadth-first search, 64 positions to an instruction.
//
// The positions of one corner class are a matrix of bits, slices by flips. A move sends it to
// another class with its rows and its columns shuffled. Rows are cheap to shuffle, and so are
// columns once the matrix is transposed. No position is ever looked up alone.
#include <algorithm>
#include <memory>

#include "common/job.h"
#include "cube/distances.h"

namespace unshuffle::cube {
namespace {

constexpr int kWords = kFlips / 64, kBands = (kSlices + 63) / 64;
using Row = std::array<uint64_t, kWords>;
using Matrix = std::array<Row, kSlices>;
using Band = std::array<Row, 64>;

// The bits whose index has bit 0, 1, ... clear.
constexpr uint64_t kLowHalves[6] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                    0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

// Transposes each 64 x 64 square. Flip f is then the word band[f % 64][f / 64], a bit a slice.
void transpose(Band& band) {
  for (int level = 0, span = 1; level < 6; ++level, span *= 2) {
    for (int row = 0; row < 64; row = (row + span + 1) & ~span) {
      uint64_t* __restrict upper = band[row].data();
      uint64_t* __restrict lower = band[row + span].data();
      for (int word = 0; word < kWords; ++word) {
        const uint64_t swapped = (upper[word] >> span ^ lower[word]) & kLowHalves[level];
        upper[word] ^= swapped << span;
        lower[word] ^= swapped;
      }
    }
  }
}

// Bit f of `to` becomes bit f ^ flips of `from`.
void copy_flipped(const Row& from, int flips, Row& to) {
  if (!flips) return void(to = from);
  for (int word = 0; word < kWords; ++word) to[word] = from[word ^ flips / 64];
  for_each_bit(flips % 64, [&](int level) {
    const int span = 1 << level;
    for (uint64_t& word : to)
      word = (word & kLowHalves[level]) << span | (word >> span & kLowHalves[level]);
  });
}

class DistanceBuild : public Job {
 public:
  static bool accepts(const unshuffle_distance_build& request) {
    return request.coordinates && Distances::accepts(request.table) && request.scratch &&
           request.threads > 0;
  }

  explicit DistanceBuild(const unshuffle_distance_build& request)
      : table_(request.table),
        threads_(request.threads),
        coordinates_(*static_cast<const Coordinates*>(request.coordinates)),
        corners_(*static_cast<CornerClasses*>(request.table.memory)),
        reached_(static_cast<Matrix*>(request.scratch)),
        next_(reached_ + request.table.classes) {}

 private:
  struct Class {
    Cubies example;
    int size = 0;            // how many corner numbers it stands for
    int first_reached = 99;  // until then its matrix is empty
  };

  Work run() override {
    co_await classify_corners();
    if (std::ssize(classes_) != table_.classes) co_return;
    reached_[0][0][0] = 1;
    classes_[0].first_reached = 0;
    Answer counts;
    const int last = std::min(table_.base + (1 << table_.bits) - 2, kFarthest);
    for (int64_t distance = 0, within = 0; distance <= last; ++distance) {
      std::atomic<int64_t> count = 0;
      std::vector<uint8_t> is_reached(table_.classes);
      auto finish_class = [&](int64_t number) {
        if (distance > 0) grow(number, distance);
        const Matrix& matrix = (distance > 0 ? next_ : reached_)[number];
        const int64_t ones = count_ones(matrix);
        count += ones * classes_[number].size;
        is_reached[number] = ones > 0;
        if (distance >= table_.base) raise_the_rest(matrix, number);
        // The first few distances are quick.
        const double done = distance + double(number) / table_.classes;
        fraction = done * done / ((last + 1) * (last + 1));
      };
      co_await for_each(threads_, table_.classes, finish_class);
      if (distance > 0) std::swap(reached_, next_);
      for (int number = 0; number < table_.classes; ++number) {
        int& first = classes_[number].first_reached;
        if (is_reached[number]) first = std::min<int>(first, distance);
      }
      const int64_t news = count - std::exchange(within, count);
      counts.insert(counts.end(), {int32_t(news >> 30), int32_t(news % (1 << 30))});
    }
    publish(counts);
  }

  Work classify_corners() {
    std::vector<unsigned> separations;
    for (unsigned low_corners = 255; low_corners > 0; --low_corners) {
      if (std::popcount(low_corners) != 4) continue;
      const int number = separations.size();
      // Sets come in falling order, so the second 35 are the first 35 with the layers exchanged.
      corners_.separation[low_corners] = table_.separations == 1       ? 0
                                         : number < table_.separations ? number
                                                                       : 69 - number;
      separations.push_back(low_corners);
    }
    for (int bits = 1; bits < 128; ++bits) {
      corners_.in_base_three[bits] = 3 * corners_.in_base_three[bits / 2] + bits % 2;
    }
    for (int number = 0; number < table_.separations * kTwists; ++number) {
      classify(corners_with(separations[number / kTwists], number % kTwists), number);
      if (number % 1024 == 0) co_await breathe();
    }
  }

  static Cubies corners_with(unsigned low_corners, int twist) {
    Cubies cube = Coset{uint16_t(twist), 0, 0}.example();
    for (int place = 0, high = 0, low = 4; place < 8; ++place) {
      cube.corners[place] =
          (cube.corners[place] & 48) | (low_corners >> place & 1 ? low++ : high++);
    }
    return cube;
  }

  // The example of a class is its least member, which is the first to come here.
  void classify(const Cubies& cube, int number) {
    std::array<int, kSymmetries> images;
    for (int each = 0; each < kSymmetries; ++each) {
      images[each] = corners_.number<Portable>(coordinates_.image_of(cube, each));
    }
    const auto least = std::ranges::min_element(images);
    if (*least == number) classes_.push_back({cube});
    const uint32_t its_class = *least == number ? classes_.size() - 1 : corners_.fold[*least] / 16;
    corners_.fold[number] = 16 * its_class + (least - images.begin());
    ++classes_[its_class].size;
  }

  // A position is within `distance` if it, or a neighbour, was within one less.
  void grow(int number, int distance) {
    const auto found = std::make_unique<std::array<Band, kBands>>();
    for (int move = 0; move < kMoves; ++move) {
      const Cubies moved = classes_[number].example * coordinates_.moves[move];
      const uint32_t fold = corners_.fold[corners_.number<Portable>(moved)];
      if (classes_[fold / 16].first_reached < distance)
        pull(reached_[fold / 16], move, fold % 16, *found);
    }
    for (int band = 0; band < kBands; ++band) transpose((*found)[band]);
    for (int slice = 0; slice < kSlices; ++slice) {
      for (int word = 0; word < kWords; ++word) {
        next_[number][slice][word] =
            reached_[number][slice][word] | (*found)[slice / 64][slice % 64][word];
      }
    }
  }

  // Adds to `found`, which is transposed, the positions that this move takes into `source`.
  void pull(const Matrix& source, int move, int symmetry, std::array<Band, kBands>& found) const {
    uint16_t flip_sources[kFlips];
    for (int flip = 0; flip < kFlips; ++flip) {
      const int image = coordinates_.flip_image[symmetry][coordinates_.flip_after[flip][move]];
      flip_sources[flip % 64 * kWords + flip / 64] = image % 64 * kWords + image / 64;
    }
    const auto image_of = [&](int slice) {
      return coordinates_.slice_image[symmetry][coordinates_.slice_after[slice % kSlices][move]];
    };
    Band band;
    for (int first = 0; first < kSlices; first += 64) {
      for (int row = 0; row < 64; ++row) {
        const Row& soon = source[image_of(first + row + 16) / kFlips];
        for (int word = 0; word < kWords; word += 8) __builtin_prefetch(&soon[word]);
        const uint32_t image = image_of(first + row);
        copy_flipped(source[image / kFlips], image % kFlips, band[row]);
      }
      transpose(band);
      for (int at = 0; at < kFlips; ++at) {
        const unsigned from = flip_sources[at];
        found[first / 64][at / kWords][at % kWords] |= band[from / kWords][from % kWords];
      }
    }
  }

  static int64_t count_ones(const Matrix& matrix) {
    int64_t ones = 0;
    for (const Row& row : matrix) {
      for (const uint64_t word : row) ones += word ? std::popcount(word) : 0;
    }
    return ones;
  }

  // Adds one to each entry that has no position in `matrix`.
  void raise_the_rest(const Matrix& matrix, int number) const {
    const int words = table_.width / 64, bits = table_.bits;
    auto* entries = static_cast<uint64_t*>(table_.memory) + UNSHUFFLE_CORNER_CLASSES_BYTES / 8 +
                    size_t(number) * kSlices * words * bits;
    for (Row row : matrix) {
      for (int word = words; word < kWords; ++word) row[word % words] |= row[word];
      for (int word = 0; word < words; ++word) {
        for (int part = 0; part < bits; ++part) {
          const uint64_t outside = spread(~row[word] >> part * 64 / bits);
          *entries++ += bits == 2 ? outside : spread(outside);
        }
      }
    }
  }

  // Moves each of the low 32 bits to twice its index.
  static uint64_t spread(uint64_t bits) {
    bits &= kLowHalves[5];
    for (int level = 4; level >= 0; --level)
      bits = (bits | bits << (1 << level)) & kLowHalves[level];
    return bits;
  }

  static constexpr int kFarthest = 12;  // as far as any cube is from the subgroup of phase 2

  const unshuffle_distance_table table_;
  const int threads_;
  const Coordinates& coordinates_;
  CornerClasses& corners_;
  std::vector<Class> classes_;
  Matrix *reached_, *next_;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_build_distances(const unshuffle_distance_build* request) {
  return unshuffle::start<unshuffle::cube::DistanceBuild>(request);
}
