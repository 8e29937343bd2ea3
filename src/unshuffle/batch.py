"""Many puzzles, one record each."""
