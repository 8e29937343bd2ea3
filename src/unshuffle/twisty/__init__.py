"""What all twisty puzzles share. It knows no puzzle by name, and no number of stickers."""
