"""Which picture a frame is about, which weights look at it, and how much may be given away."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.analysis.response import Response, first_layer
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import approximate
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.session.drawing import drawn_values
from perceptron_gui.session.frame import Frame

GROWTH = 3  # updates by one picture that it takes to reach the full colour


def has_pictures(frame: Frame) -> bool:
    return frame.experiment.grid is not None


@dataclass(frozen=True, eq=False)
class Subject:
    frame: Frame
    grid: PictureGrid
    selected: int | None

    @property
    def is_drawn(self) -> bool:
        return self.frame.is_trying_a_case

    @property
    def is_presented(self) -> bool:
        """Whether it is the picture of the iteration on screen, and the weights are those that it met."""
        frame = self.frame
        is_own = self.is_drawn or self.selected is not None
        return not is_own and frame.step.number > 0 and not self.shows_kept_weights

    @property
    def shows_kept_weights(self) -> bool:
        """At the end of a run, the best or the average weights take the place of the last."""
        return self.frame.keeps_other_weights and self.frame.ending is not None

    @cached_property
    def row(self) -> int | None:
        """Before the first iteration, the first picture stands in."""
        if self.is_drawn or not len(self.frame.experiment.data):
            return None
        rows = self.frame.step.rows
        return self.selected if self.selected is not None else int(rows[-1]) if len(rows) else 0

    @cached_property
    def response(self) -> Response:
        frame = self.frame
        x = np.full(self.grid.size, self.grid.paper)
        if self.is_drawn:
            x = drawn_values(frame)
        elif self.row is not None:
            x = frame.experiment.data.values[self.row]
        return Response(frame.model, frame.step.before if self.is_presented else frame.kept, x)

    @property
    def truth(self) -> int | None:
        return None if self.row is None else int(self.frame.experiment.true_classes[self.row])

    @property
    def is_blank(self) -> bool:
        return self.row is None and bool((self.response.x == self.grid.paper).all())

    @property
    def shows_sums(self) -> bool:
        return not self.is_blank and not (self.is_presented and self.frame.revealed == 0)

    @cached_property
    def shows_answer(self) -> bool:
        frame = self.frame
        if self.is_presented:
            return frame.revealed is None or frame.has_revealed("output")
        return not self.is_blank and bool(self.response.layer.any())

    @property
    def answer(self) -> int | None:
        return self.response.answer if self.shows_answer else None

    @cached_property
    def layer(self) -> Floats:
        """[neuron][pixels + 1], after the update."""
        return first_layer(self.frame.model, self.frame.weights) if self.is_presented else self.response.layer

    @cached_property
    def change(self) -> Floats | None:
        """[neuron][pixels]: what the iteration added, once that may be shown."""
        if not self.is_presented or self.frame.revealed is not None:
            return None
        with np.errstate(all="ignore"):
            return np.nan_to_num(self.layer - self.response.layer)[:, :-1]

    @property
    def adds_the_picture(self) -> bool:
        """Whether an update is a multiple of this one picture."""
        return self.frame.model.is_exact and len(self.frame.step.rows) == 1

    @cached_property
    def scale(self) -> float:
        """The weight that gets the full colour. Among many, a few outliers must not wash out the rest."""
        sizes = np.abs(np.concatenate([self.layer[:, :-1], self.response.layer[:, :-1]], axis=None))
        largest = float(
            sizes.max() if self.grid.is_small else np.partition(sizes, -(at := len(sizes) // 100 + 1))[-at]
        )
        shade = max(abs(self.grid.ink), abs(self.grid.paper))
        one_update = approximate(self.frame.experiment.rate) * shade * self.frame.model.is_exact
        return max(largest, GROWTH * one_update) or 1

    @cached_property
    def pointed(self) -> tuple[int | None, int | None]:
        """The neuron and the pixel that the user points at."""
        quantity, pixels = self.frame.pointer.quantity, self.grid.size
        if quantity is None or (quantity.kind == "input" and quantity.place >= pixels):
            return None, None
        if quantity.kind == "input":
            return None, quantity.place
        neuron, pixel = divmod(quantity.place, pixels + 1)
        return (neuron, pixel if pixel < pixels else None) if neuron < len(self.layer) else (None, None)

    @cached_property
    def neuron(self) -> int:
        """The one whose products are shown: that pointed at, or else the one that answers."""
        if self.pointed[0] is not None:
            return self.pointed[0]
        if len(self.layer) == 1 or self.response.has_hidden_layer:
            return 0
        return next(each for each in (self.answer, self.truth, 0) if each is not None)
