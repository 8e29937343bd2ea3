"""Reads cubes as people and programs write them."""
