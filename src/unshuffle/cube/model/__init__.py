"""Cubes of every size: their geometry, moves, pieces and rules."""
