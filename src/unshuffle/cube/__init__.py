"""The Rubik's cube."""
