"""Three perceptrons wired together: two feed the third."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.model import Model

INPUTS = ((0, 0), (0, 1), (1, 0), (1, 1))


@dataclass(frozen=True)
class Circuit:
    """A wire carries 1 when its gate fires and 0 when not, whatever the coding: the gates learned on those."""

    gates: Sequence[Weights]  # for a₁, a₂ and y
    model: Model

    def fires(self, gate: int, inputs: tuple[int, int]) -> int:
        return int(self.model.neuron_values(self.gates[gate], tuple(map(Fraction, inputs))).y == 1)

    def hidden(self, x: tuple[int, int]) -> tuple[int, int]:
        return self.fires(0, x), self.fires(1, x)

    def output(self, x: tuple[int, int]) -> int:
        return self.fires(2, self.hidden(x))

    @property
    def right_for_xor(self) -> int:
        """How many rows of XOR's truth table it gets right."""
        return sum(self.output(x) == x[0] ^ x[1] for x in INPUTS)
