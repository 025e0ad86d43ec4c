"""A pupil's work on a lesson: kept as they go, handed in, and marked."""
