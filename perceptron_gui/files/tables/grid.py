"""What text files and sheets have in common: numbered rows of cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.progress import Progress


class SheetRow(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]

    @property
    def is_blank(self) -> bool:
        return not "".join(self.cells).strip()


@dataclass(frozen=True)
class Block:
    """A few thousand rows. A column is one string with a cell on each line, which takes little memory."""

    numbers: Indices
    columns: Sequence[str]
    overlong: Sequence[int] = ()  # the numbers of rows left out for having too many cells

    @staticmethod
    def of(rows: Sequence[SheetRow], width: int) -> "Block":
        numbers, kept, overlong = [], [], []
        for number, cells in rows:
            if len(cells) > width and "".join(cells[width:]).strip():
                overlong.append(number)
            else:
                numbers.append(number)
                kept.append(cells if len(cells) == width else (cells + [""] * width)[:width])
        return Block(np.array(numbers, np.intp), list(map("\n".join, zip(*kept, strict=True))), overlong)


class Grid(Protocol):
    """No cell holds a line break, and blank rows are passed over."""

    @property
    def is_sheet(self) -> bool: ...

    @property
    def usual_mark(self) -> str | None:
        """The decimal mark to assume in this kind of file, if any."""

    @property
    def delimiter(self) -> str | None: ...

    def rows(self) -> Iterator[SheetRow]: ...

    def blocks(self, first: int, width: int, progress: Progress) -> Iterator[Block]:
        """The rows from number `first` on."""
