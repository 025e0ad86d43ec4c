"""The one exception that a user is meant to read."""

from functools import partial
from typing import Any


class Problem(Exception):
    """Bad input, with its cause. The template is translated when it is shown, not when it is raised."""

    def __init__(self, template: str, **details: object) -> None:
        super().__init__(template.format(**details))
        self.template = template
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Problem, self.template, **self.details), ()
