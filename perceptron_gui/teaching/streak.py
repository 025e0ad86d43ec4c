"""How a pupil's practice is going."""

from dataclasses import dataclass, field

GOAL = 5  # iterations in a row


@dataclass
class Streak:
    """An iteration counts once, and only if all of its cells were right at the first try."""

    level: int = 1
    length: int = 0
    _settled: set[object] = field(default_factory=set)

    @property
    def is_reached(self) -> bool:
        return self.length >= GOAL

    def solve(self, iteration: object) -> None:
        self.length += iteration not in self._settled
        self._settled.add(iteration)

    def miss(self, iteration: object) -> None:
        """By a wrong answer, or by being shown the right one."""
        if iteration not in self._settled:
            self.length = 0
        self._settled.add(iteration)

    def choose_level(self, level: int) -> None:
        self.level, self.length = level, 0
