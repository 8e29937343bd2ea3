"""Solves the 4x4x4 and larger cubes, by reducing them to a 3x3x3. docs/big-cubes.md says how."""
