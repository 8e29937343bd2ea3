"""Runs a method that people use, which is a list of stages."""
