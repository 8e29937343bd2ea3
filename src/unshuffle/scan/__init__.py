"""Reads a real cube from two photos of opposite corners, six of its faces, or 54 colour samples."""

from unshuffle.scan.overlay import draw_overlay
from unshuffle.scan.reader import read_photos, read_samples
from unshuffle.scan.reading import Cell, Reading, View

__all__ = ["Cell", "Reading", "View", "draw_overlay", "read_photos", "read_samples"]
