// Finds the smooth, nearly convex patches of a picture, which could be a cube's stickers.
// Points are complex numbers x + iy, with y downward.
#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "api.h"
#include "common/job.h"

namespace {

using Point = std::complex<double>;
using Polygon = std::vector<Point>;

double cross(Point u, Point v) { return u.real() * v.imag() - u.imag() * v.real(); }

// Positive if the polygon runs clockwise, as a region's border does and a hole's does not.
double signed_area(const Polygon& polygon) {
  double twice = 0;
  Point previous = polygon.back();
  for (Point point : polygon) twice += cross(std::exchange(previous, point), point);
  return twice / 2;
}

// Andrew's monotone chain. The hull runs clockwise.
Polygon convex_hull(Polygon points) {
  std::ranges::sort(points, {}, [](Point point) { return std::pair(point.real(), point.imag()); });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    const size_t start = hull.size();
    for (Point point : points) {
      while (hull.size() >= start + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

// The patch inside a border, measured by the moments of its convex hull.
std::optional<unshuffle_patch> measure(const Polygon& border,
                                       const unshuffle_patches_request& request) {
  const double area = signed_area(border);
  if (area <= request.least_area || area >= request.most_area) return {};
  const Polygon hull = convex_hull(border);
  const double hull_area = signed_area(hull);
  Point mean, mean_square, previous = hull.back();
  for (Point point : hull) {
    const double share = cross(previous, point) / 2 / hull_area;
    mean += share * (previous + point) / 3.0;
    mean_square += share * (previous * previous + previous * point + point * point) / 6.0;
    previous = point;
  }
  const Point stretch = 12.0 * (mean_square - mean * mean);
  if (area <= request.least_solidity * hull_area) return {};
  if (std::abs(stretch) >= request.most_elongation * hull_area) return {};
  return unshuffle_patch{mean.real(),    mean.imag(), stretch.real(),
                         stretch.imag(), hull_area,   area / hull_area};
}

// Follows the borders of the regions whose roughness is at most a level, for every level.
class BorderFollower {
 public:
  BorderFollower(const uint8_t* roughness, int width, int height)
      : roughness_(roughness), width_(width), height_(height), followed_(width * height) {}

  template <typename Visit>
  void for_each_border(Visit visit) {
    for (int y = 1; y < height_ - 1; ++y)
      for (int x = 1, at = y * width_ + 1; x < width_ - 1; ++x, ++at)
        for (int level = roughness_[at]; level < roughness_[at - 1]; ++level)
          if (!(followed_[at] >> level & 1)) visit(follow(at, level));
  }

 private:
  enum Heading { kUp, kRight, kDown, kLeft };

  // Walks with the outside on the left, from the left side of the pixel `start`.
  const Polygon& follow(int start, int level) {
    const int steps[] = {-width_, 1, width_, -1};
    border_.assign(1, point_at(start));
    int at = start, heading = kUp;
    do {
      if (heading == kUp) followed_[at] |= 1 << level;
      const int left = (heading + 3) % 4, ahead = at + steps[heading];
      if (roughness_[ahead + steps[left]] <= level) {
        border_.push_back(point_at(at));
        at = ahead + steps[left];
        heading = left;
        border_.push_back(point_at(at));
      } else if (roughness_[ahead] <= level) {
        at = ahead;
      } else {
        heading = (heading + 1) % 4;
        border_.push_back(point_at(at));
      }
    } while (at != start || heading != kUp);
    return border_;
  }

  Point point_at(int at) const { return Point(at % width_, at / width_); }

  const uint8_t* roughness_;
  int width_, height_;
  // [pixel]: a bit for each level at which its left side was walked
  std::vector<uint8_t> followed_;
  Polygon border_;
};

// Non-maximum suppression: keeps the largest and most solid of the patches that nearly coincide.
int keep_distinct(std::vector<unshuffle_patch>& found, unshuffle_patch* kept, int capacity) {
  std::ranges::stable_sort(found, std::greater(), [](const unshuffle_patch& patch) {
    return patch.area * (patch.solidity * patch.solidity) * (patch.solidity * patch.solidity);
  });
  int count = 0;
  for (const unshuffle_patch& patch : found) {
    const auto coincides = [&](const unshuffle_patch& better) {
      return std::norm(Point(patch.x - better.x, patch.y - better.y)) < 0.04 * better.area &&
             patch.area > 0.45 * better.area;
    };
    if (count < capacity && std::none_of(kept, kept + count, coincides)) kept[count++] = patch;
  }
  return count;
}

int find_patches(const unshuffle_patches_request* request, unshuffle_patch* patches, int capacity) {
  std::vector<unshuffle_patch> found;
  for (int index = 0; index < request->map_count; ++index) {
    const uint8_t* roughness = request->roughness + index * request->width * request->height;
    BorderFollower(roughness, request->width, request->height)
        .for_each_border([&](const Polygon& border) {
          if (auto patch = measure(border, *request)) {
            patch->area = std::pow(std::sqrt(patch->area) + request->rim, 2);
            found.push_back(*patch);
          }
        });
  }
  return keep_distinct(found, patches, capacity);
}

}  // namespace

int32_t unshuffle_find_patches(const unshuffle_patches_request* request, unshuffle_patch* patches,
                               int32_t capacity) {
  return unshuffle::unless_out_of_memory(-1,
                                         [&] { return find_patches(request, patches, capacity); });
}
