"""One column of a table: its cells as written, and as numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices
from perceptron_gui.base.cached import cached_property
from perceptron_gui.files.tables.cells import CellKind, Kinds, read_cells

_CODE = re.compile(r"\s*[^\W\d].*\d")  # begins with a letter, and has a digit

FEW_CLASSES = 6


@dataclass(frozen=True, eq=False)
class Column:
    blocks: Sequence[str]  # a cell on each line
    starts: Indices  # the first row of each block
    kinds: Kinds  # (rows,)
    values: Floats  # (rows,), meaningful where the kind is NUMBER

    @staticmethod
    def read(blocks: Sequence[str], mark: str | None, after_block: Callable[[], None]) -> "Column":
        kinds, values = [], []
        for block in blocks:
            block_kinds, block_values = read_cells(block, mark)
            kinds.append(block_kinds)
            values.append(block_values)
            after_block()
        starts = np.cumsum([0, *map(len, kinds[:-1])])
        return Column(blocks, starts, np.concatenate(kinds), np.concatenate(values))

    def cell(self, row: int) -> str:
        block = int(np.searchsorted(self.starts, row, "right")) - 1
        within = row - int(self.starts[block])
        return self.blocks[block].split("\n", within + 1)[within].strip()

    def cells_by_block(self) -> Iterator[list[str]]:
        return (block.split("\n") for block in self.blocks)

    def texts(self, rows: Flags) -> tuple[str, ...]:
        cells = chain.from_iterable(self.cells_by_block())
        return tuple(cell.strip() for cell in compress(cells, rows.tolist()))

    @property
    def numbers(self) -> Floats:
        return self.values.compress(self.kinds == CellKind.NUMBER)

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.numbers == np.rint(self.numbers)).all())

    @cached_property
    def filled(self) -> int:
        return int(np.count_nonzero(self.kinds != CellKind.MISSING))

    @cached_property
    def is_numeric(self) -> bool:
        return self._has_mostly_numbers and self.code is None

    @cached_property
    def code(self) -> str | None:
        """A cell such as “QX 9” or “3+”, if too many stand among whole numbers to be typing errors."""
        if not (self._has_mostly_numbers and (self.kinds == CellKind.WORD).any() and self.is_whole):
            return None
        cells = next(self.cells_by_block())
        words = Counter(map(str.strip, compress(cells, self.kinds == CellKind.WORD)))
        has_few_numbers = len(np.unique(self.numbers)) <= FEW_CLASSES
        codes = [
            word for word in words.elements() if _CODE.match(word) or (has_few_numbers and words[word] > 2)
        ]
        return codes[0] if len(codes) >= max(2, len(cells) / 20) else None

    @cached_property
    def _has_mostly_numbers(self) -> bool:
        return mostly_numbers(self.filled, words=int(np.count_nonzero(self.kinds == CellKind.WORD)))


def mostly_numbers(filled: int, words: int) -> bool:
    """A third is enough, so that typing errors do not make words of a short column of numbers."""
    return filled > 0 and 3 * (filled - words) >= filled
