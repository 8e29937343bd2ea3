"""Coaching for people who can solve the cube: reviews and drills."""
