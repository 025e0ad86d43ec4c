"""A column that sorts the points into groups. The model never sees it."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.base.arrays import Flags, Indices

MOST_GROUPS = 12
NO_GROUP = -1


@dataclass(frozen=True, eq=False)
class Grouping:
    heading: str
    names: tuple[str, ...]
    labels: Indices  # (points,), into `names`, or NO_GROUP

    def keeping(self, keep: Flags) -> "Grouping":
        return replace(self, labels=self.labels[keep])

    def extended(self, points: int, theirs: "Grouping | None" = None) -> "Grouping":
        """With more points. Their groups are matched by name."""
        if theirs is None:
            return replace(self, labels=np.r_[self.labels, np.full(points, NO_GROUP)])
        spellings = {name.casefold(): name for name in (*theirs.names, *self.names)}
        names = tuple(dict.fromkeys(spellings[name.casefold()] for name in (*self.names, *theirs.names)))
        renumbered = np.array([*(names.index(spellings[name.casefold()]) for name in theirs.names), NO_GROUP])
        return Grouping(self.heading, names, np.r_[self.labels, renumbered[theirs.labels]])
