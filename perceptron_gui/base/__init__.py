"""Exact numbers, the user-facing error and translation."""
