"""Data sets, features and rescaling."""
