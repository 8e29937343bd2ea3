"""Teaches the beginner's method. Its lessons, hints and sheet come from the solver's own rules."""

from unshuffle.cube.learning.course import Hint, Lesson, hint, lessons, practice
from unshuffle.cube.learning.printing import sheet
from unshuffle.twisty.stages.steps import RuleStage, Step

__all__ = ["Hint", "Lesson", "RuleStage", "Step", "hint", "lessons", "practice", "sheet"]
