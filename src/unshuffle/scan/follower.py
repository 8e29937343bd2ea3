"""Finds the cube in each frame of a video: near where it last was, and at the size that it has."""

from collections import deque

from unshuffle.scan.arrays import Pixels
from unshuffle.scan.detection import glance
from unshuffle.scan.fitting import GridFit
from unshuffle.scan.grid import Grid
from unshuffle.scan.sizes import is_clear

LIVE_SIZES = range(2, 5)
WHOLE_FRAME_EVERY = 6
"""What is followed might be a pattern in the room, or part of a larger cube. So the whole frame is
searched this often, for any size."""
SIZE_FRAMES = 3
"""So many clear frames running must show another size, before the cube is taken to have it."""
MEMORY = 12
"""Part of a cube can pass for a smaller one. So its own size must be missing from so many."""


class Follower:
    """`size` is the one given, or else the one that the frames show, which is at first 3."""

    def __init__(self, size: int | None) -> None:
        self.size, self._is_given = size or 3, size is not None
        self._frame = 0
        self._last_grid: Grid | None = None
        self._sizes: deque[int] = deque(maxlen=MEMORY)

    def find(self, pixels: Pixels) -> GridFit | None:
        """The fit in this frame, if there is one of the cube's size."""
        self._frame += 1
        everywhere = self._frame % WHOLE_FRAME_EVERY == 0
        closely = not self._last_grid and self._frame % 2 == 0
        # Other sizes take time to rule out, so most frames skip that once the size is settled.
        is_settled = self._was_just_seen(self.size) and self.size in LIVE_SIZES
        if self._is_given or (is_settled and not everywhere):
            fit = glance(
                pixels, None if everywhere else self._last_grid, self.size, closely=closely
            )
        else:
            fit = self._of_any_size(pixels, closely)
        self._last_grid = fit.grid if fit else None
        return fit if fit and fit.size == self.size else None

    def _was_just_seen(self, size: int) -> bool:
        return list(self._sizes)[-SIZE_FRAMES:] == [size] * SIZE_FRAMES

    def _of_any_size(self, pixels: Pixels, closely: bool) -> GridFit | None:
        fit = glance(pixels, None, None, closely=closely)
        # A search for any size starts from 3x3 faces, so it often misses an even cube's.
        if self.size in (2, 4) and not (fit and fit.size >= self.size and is_clear(fit)):
            fit = glance(pixels, None, self.size, closely=closely) or fit
        if fit and is_clear(fit):
            self._sizes.append(fit.size)
            may_be_a_part = fit.size < self.size and self.size in self._sizes
            if self._was_just_seen(fit.size) and not may_be_a_part:
                self.size = fit.size
        return fit
