"""The few operations on whole pictures that the scanner needs."""

from functools import reduce

import numpy as np

from unshuffle.scan.arrays import Array, Pixels


def resized(pixels: Pixels, factor: float) -> Array:
    """Shrinks by averaging areas, or enlarges by Keys's cubic interpolation."""
    block = max(1, min(int(1 / factor + 1e-6), *pixels.shape[:2]))
    picture, factor = _block_means(pixels, block), factor * block
    if abs(factor - 1) < 1e-6:
        return picture
    return _resampled(_resampled(picture, factor, axis=0), factor, axis=1)


def _block_means(pixels: Pixels, block: int) -> Array:
    height, width = (length // block for length in pixels.shape[:2])
    rows = pixels[: height * block].reshape(height, block, -1, 3).sum(1, np.float32)
    columns = (rows[:, start : width * block : block] for start in range(block))
    return np.asarray(reduce(np.add, columns) / block**2)


def _resampled(picture: Array, factor: float, axis: int) -> Array:
    length = picture.shape[axis]
    middles = (np.arange(max(1, round(length * factor))) + 0.5) / factor - 0.5
    reach = 2 if factor > 1 else (1 / factor + 1) / 2
    taps = np.floor(middles - reach).astype(int) + np.arange(1, np.ceil(2 * reach) + 1)[:, None]
    apart = abs(taps - middles)
    if factor > 1:
        near, far = (1.25 * apart - 2.25) * apart**2 + 1, -0.75 * (apart - 1) * (apart - 2) ** 2
        weights = np.where(apart < 1, near, far)
    else:
        weights = np.clip(reach - apart, 0, 1)
    weights = (weights / weights.sum(0)).astype(np.float32).reshape(*taps.shape, *[1] * (2 - axis))
    total = np.zeros((), np.float32)
    for tap, weight in zip(taps.astype(int), weights, strict=True):
        total = total + picture.take(tap, axis, mode="clip") * weight
    return total


def log_colours(picture: Array) -> Array:
    """Slightly blurred colours on a log scale, where an edge is as strong in shade as in light."""
    levels = np.sort(picture[::8, ::8], None)
    floor = 4 + 0.16 * float(levels[len(levels) * 19 // 20])
    blurred = _padded(np.maximum(picture, 0))
    for _ in range(2):
        blurred = _square_sums(blurred)
    return np.asarray(np.log(blurred / 16 + floor))


def squared_gradient(picture: Array) -> Array:
    """By Sobel's operator, as the mean of the channels."""
    sums = _square_sums(_padded(picture))
    # The two diagonal differences hold the same length as those across and down.
    falling, rising = sums[1:, 1:] - sums[:-1, :-1], sums[1:, :-1] - sums[:-1, 1:]
    squares = falling * falling + rising * rising
    return np.asarray((squares[..., 0] + squares[..., 1] + squares[..., 2]) / 96)


def _padded(picture: Array) -> Array:
    return np.pad(picture, ((1, 1), (1, 1), (0, 0)), "reflect")


def _square_sums(picture: Array) -> Array:
    """The sum of every two by two pixels."""
    rows = picture[1:] + picture[:-1]
    return np.asarray(rows[:, 1:] + rows[:, :-1])


def closed(levels: Array, width: int) -> Array:
    """Morphological closing: raises every dip that a square of this width can't fit in."""
    levels = np.pad(levels, width - 1, "edge")
    for extreme in (np.maximum, np.minimum):
        for _ in range(width - 1):
            levels = extreme(levels[1:], levels[:-1])
            levels = extreme(levels[:, 1:], levels[:, :-1])
    return levels


def colours_at(picture: Array, points: Array) -> Array:
    """The colour of the pixel nearest each point."""
    height, width, channels = picture.shape
    rows = np.clip(points.imag + 0.5, 0, height - 1).astype(np.intp)
    columns = np.clip(points.real + 0.5, 0, width - 1).astype(np.intp)
    return np.asarray(picture.reshape(-1, channels).take(rows * width + columns, 0), np.float32)


def median(values: Array, axis: int) -> Array:
    """For short rows this is several times as fast as `np.median`."""
    ordered, (half, is_odd) = np.sort(values, axis), divmod(values.shape[axis], 2)
    upper = ordered.take(half, axis)
    return np.asarray(upper if is_odd else (upper + ordered.take(half - 1, axis)) / 2)


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...c,...c", vectors, vectors)))
