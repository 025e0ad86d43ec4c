"""A property that is worked out once, and for which no thread ever waits.

In Python 3.11, `functools.cached_property` holds one lock for all objects of a class. The window would then
wait for a background job's object, and for ever if that job waits for the window.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

Value = TypeVar("Value", covariant=True)


class cached_property(Generic[Value]):
    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return cast(Value, self)
        # Of two threads that work it out at once, both get the first one's value.
        return cast(Value, vars(instance).setdefault(self._work_out.__name__, self._work_out(instance)))
