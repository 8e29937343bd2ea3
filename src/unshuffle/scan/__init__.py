"""Reads a real cube from photos, from a live camera, or from 54 colour samples."""

from unshuffle.scan.overlay import draw_overlay
from unshuffle.scan.reader import read_photos, read_samples
from unshuffle.scan.reading import Cell, Reading, View
from unshuffle.scan.scanner import Scanner

__all__ = ["Cell", "Reading", "Scanner", "View", "draw_overlay", "read_photos", "read_samples"]
