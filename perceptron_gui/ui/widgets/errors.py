"""Keeps an unexpected error inside the places from which it would take PySide down."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def reporting_errors() -> Iterator[None]:
    """For event filters, and for the painting of a plot's items."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
