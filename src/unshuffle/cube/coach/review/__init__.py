"""Reviews a person's solve: its stages, their cases, and better ways through them."""

from unshuffle.cube.coach.review.results import Review
from unshuffle.cube.coach.review.reviewing import review

__all__ = ["Review", "review"]
