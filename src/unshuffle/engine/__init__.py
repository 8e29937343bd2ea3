"""Loads and drives the kernels, and builds, stores and maps their tables. Not public."""
