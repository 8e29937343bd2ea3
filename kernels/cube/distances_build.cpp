// Fills the optimal solver's pruning table by bit-parallel breadth-first search.
//
// The positions of one corner class are a matrix of bits, rows by flips. A move sends it to
// another class with its rows and its columns permuted. Rows are cheap to permute, and so are
// columns once the matrix is transposed. No position is ever looked up alone.
#include <algorithm>
#include <span>

#include "common/compiler.h"
#include "common/job.h"
#include "cube/distances.h"

namespace unshuffle::cube {
namespace {

constexpr int kWords = kFlips / 64;
using Row = std::array<uint64_t, kWords>;
using Matrix = std::span<Row>;
using Band = std::array<Row, 64>;

// The bits whose index has bit 0, 1, ... clear.
constexpr uint64_t kLowHalves[6] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                    0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

// Transposes each 64 x 64 square. Flip f is then the word band[f % 64][f / 64], a bit a row.
void transpose(Band& band) {
  for (int level = 0, span = 1; level < 6; ++level, span *= 2) {
    for (int row = 0; row < 64; row = (row + span + 1) & ~span) {
      uint64_t* RESTRICT upper = band[row].data();
      uint64_t* RESTRICT lower = band[row + span].data();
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

class DistanceTableBuild : public Job {
 public:
  static bool accepts(const unshuffle_distance_build& request) {
    return request.coordinates && DistanceTable::accepts(request.table) && request.scratch &&
           request.threads > 0;
  }

  explicit DistanceTableBuild(const unshuffle_distance_build& request)
      : table_(request.table),
        lookup_(request.table),
        threads_(request.threads),
        rows_(table_.pairings * kSlices),
        coordinates_(*static_cast<const Coordinates*>(request.coordinates)),
        sym_(*static_cast<SymCoordinates*>(table_.memory)),
        entries_(static_cast<Row*>(table_.memory) + UNSHUFFLE_SYM_COORDINATES_BYTES / sizeof(Row)) {
    Row* scratch = static_cast<Row*>(request.scratch);
    // A table of one bit an entry is itself the matrices of its radius.
    matrices_[table_.radius % 2] = table_.radius ? entries_ : scratch + table_.classes * rows_;
    matrices_[1 - table_.radius % 2] = scratch;
  }

 private:
  struct CornerClass {
    CubieCube representative;
    int size = 0;            // how many corner coordinates are in it
    int first_reached = 99;  // a distance; its matrix is empty before that
  };

  Task run() override {
    co_await classify_corners();
    if (std::ssize(classes_) != table_.classes) co_return;
    tabulate_rows();
    within(0, 0)[lookup_.row_of<Portable>(CubieCube::solved())][0] = 1;
    classes_[0].first_reached = 0;
    Answer counts;
    const int last = table_.radius ? table_.radius : kMaxDistance;
    for (int64_t distance = 0, total = 0; distance <= last; ++distance) {
      std::atomic<int64_t> count = 0;
      std::vector<uint8_t> is_reached(table_.classes);
      auto finish_class = [&](int64_t number) {
        // At first most classes are out of reach. They cost no time, and touch no scratch memory.
        const bool is_near = distance > 0 ? grow(number, distance) : number == 0;
        const int64_t ones = is_near ? count_ones(within(distance, number)) : 0;
        count += ones * classes_[number].size;
        is_reached[number] = ones > 0;
        if (!table_.radius) increment_unreached(within(distance, number), number);
        // The first few distances are quick.
        const double done = distance + double(number) / table_.classes;
        fraction = done * done / ((last + 1) * (last + 1));
      };
      co_await parallel_for(threads_, table_.classes, finish_class);
      for (int number = 0; number < table_.classes; ++number) {
        int& first = classes_[number].first_reached;
        if (is_reached[number]) first = std::min<int>(first, distance);
      }
      const int64_t new_positions = count - std::exchange(total, count);
      counts.insert(counts.end(),
                    {int32_t(new_positions >> 30), int32_t(new_positions % (1 << 30))});
    }
    publish(counts);
  }

  // The positions of one class within a distance. Only the latest two distances are kept.
  Matrix within(int distance, size_t number) const {
    return {matrices_[distance % 2] + number * rows_, size_t(rows_)};
  }

  void tabulate_rows() {
    row_moves_.resize(rows_);
    for (uint16_t slice = 0; slice < kSlices; ++slice) {
      CubieCube cube = Coset{0, 0, slice}.representative();
      for (int pairing = 0; pairing < table_.pairings; ++pairing) {
        const int row = lookup_.row_of<Portable>(cube);
        for (int move = 0; move < kMoves; ++move) {
          row_moves_[row][move] = lookup_.row_of<Portable>(cube * coordinates_.moves[move]);
        }
        for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
          const CubieCube conjugate = coordinates_.conjugate(cube, symmetry);
          sym_.row_conjugate[symmetry][row] =
              lookup_.row_of<Portable>(conjugate) * kFlips + Coset::of(conjugate).flip;
        }
        // Cycling three of the slice's edges gives the next pairing.
        for (uint8_t& edge : cube.edges) edge = 8 <= edge && edge < 11 ? 8 + (edge - 7) % 3 : edge;
      }
    }
  }

  Task classify_corners() {
    std::vector<unsigned> separations;
    for (unsigned d_corners = 255; d_corners > 0; --d_corners) {
      if (std::popcount(d_corners) != 4) continue;
      const int number = separations.size();
      // Sets come in falling order, so the second 35 are the first 35 with the layers exchanged.
      sym_.separation[d_corners] = table_.separations == 1       ? 0
                                   : number < table_.separations ? number
                                                                 : 69 - number;
      separations.push_back(d_corners);
    }
    for (int bits = 1; bits < 128; ++bits) {
      sym_.in_base_three[bits] = 3 * sym_.in_base_three[bits / 2] + bits % 2;
    }
    for (int number = 0; number < table_.separations * kTwists; ++number) {
      classify(corners_with(separations[number / kTwists], number % kTwists), number);
      if (number % 1024 == 0) co_await yield();
    }
  }

  static CubieCube corners_with(unsigned d_corners, int twist) {
    CubieCube cube = Coset{uint16_t(twist), 0, 0}.representative();
    for (int place = 0, high = 0, low = 4; place < 8; ++place) {
      cube.corners[place] = (cube.corners[place] & 48) | (d_corners >> place & 1 ? low++ : high++);
    }
    return cube;
  }

  // The representative of a class is its least member, and so the first to be classified.
  void classify(const CubieCube& cube, int number) {
    std::array<int, kSymmetries> conjugates;
    for (int each = 0; each < kSymmetries; ++each) {
      conjugates[each] = sym_.corner_number<Portable>(coordinates_.conjugate(cube, each));
    }
    const auto least = std::ranges::min_element(conjugates);
    if (*least == number) classes_.push_back({cube});
    const uint32_t its_class = *least == number ? classes_.size() - 1 : sym_.corners[*least] / 16;
    sym_.corners[number] = 16 * its_class + (least - conjugates.begin());
    ++classes_[its_class].size;
  }

  // A position is within `distance` if it, or a neighbour, was within one less. Returns false, and
  // writes nothing, if no neighbouring class has been reached.
  bool grow(int number, int distance) {
    std::vector<Band> found;
    for (int move = 0; move < kMoves; ++move) {
      const CubieCube moved = classes_[number].representative * coordinates_.moves[move];
      const uint32_t sym_coordinate = sym_.corners[sym_.corner_number<Portable>(moved)];
      if (classes_[sym_coordinate / 16].first_reached >= distance) continue;
      found.resize((rows_ + 63) / 64);
      pull(within(distance - 1, sym_coordinate / 16), move, sym_coordinate % 16, found);
    }
    if (found.empty()) return false;
    std::ranges::for_each(found, transpose);
    const Matrix before = within(distance - 1, number), after = within(distance, number);
    for (int row = 0; row < rows_; ++row) {
      for (int word = 0; word < kWords; ++word) {
        after[row][word] = before[row][word] | found[row / 64][row % 64][word];
      }
    }
    return true;
  }

  // Adds to `found`, which is transposed, the positions that this move takes into `source`.
  void pull(Matrix source, int move, int symmetry, std::span<Band> found) const {
    uint16_t flip_sources[kFlips];
    for (int flip = 0; flip < kFlips; ++flip) {
      const int conjugated =
          coordinates_.flip_conjugate[symmetry][coordinates_.flip_move[flip][move]];
      flip_sources[flip % 64 * kWords + flip / 64] = conjugated % 64 * kWords + conjugated / 64;
    }
    const auto conjugate = [&](int row) {
      return sym_.row_conjugate[symmetry][row_moves_[std::min(row, rows_ - 1)][move]];
    };
    Band band;
    for (int first = 0; first < rows_; first += 64) {
      for (int row = 0; row < 64; ++row) {
        const Row& upcoming = source[conjugate(first + row + 16) / kFlips];
        for (int word = 0; word < kWords; word += 8) prefetch_line(&upcoming[word]);
        const uint32_t conjugated = conjugate(first + row);
        copy_flipped(source[conjugated / kFlips], conjugated % kFlips, band[row]);
      }
      transpose(band);
      for (int at = 0; at < kFlips; ++at) {
        const unsigned from = flip_sources[at];
        found[first / 64][at / kWords][at % kWords] |= band[from / kWords][from % kWords];
      }
    }
  }

  static int64_t count_ones(Matrix matrix) {
    int64_t ones = 0;
    for (const Row& row : matrix) {
      for (const uint64_t word : row) ones += word ? std::popcount(word) : 0;
    }
    return ones;
  }

  // Adds one to each entry that is not in `matrix`. Done at each distance, it leaves the distance.
  void increment_unreached(Matrix matrix, size_t number) const {
    uint64_t* entries = entries_[4 * number * rows_].data();
    for (const Row& row : matrix) {
      for (const uint64_t word : row) {
        for (int part = 0; part < 4; ++part) *entries++ += spread(spread(~word >> 16 * part));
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

  const unshuffle_distance_table table_;
  const DistanceTable lookup_;
  const int threads_, rows_;
  const Coordinates& coordinates_;
  SymCoordinates& sym_;
  Row* const entries_;
  std::array<Row*, 2> matrices_;  // for even and odd distances
  std::vector<CornerClass> classes_;
  std::vector<std::array<uint16_t, kMoves>> row_moves_;
};

}  // namespace
}  // namespace unshuffle::cube

unshuffle_job* unshuffle_build_distances(const unshuffle_distance_build* request) {
  return unshuffle::start<unshuffle::cube::DistanceTableBuild>(request);
}
