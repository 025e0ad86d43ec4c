"""Perceptron Lab: step through a perceptron and check every number by hand."""

import os

__version__ = "2.0.0"

# Our matrices are small. On a busy computer, sharing them out among threads made a frame three times as slow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
