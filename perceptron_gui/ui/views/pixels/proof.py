"""Why one neuron can or cannot tell the pictures apart, shown in pictures."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.analysis.separability import Verdict
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import _
from perceptron_gui.notation.numerals import named_value, numeral
from perceptron_gui.teaching.verdict import short_verdict
from perceptron_gui.ui.views.pixels.marks import AnswerMark, BoardItem, Tile, Words, tile_box
from perceptron_gui.ui.views.pixels.subject import Subject
from perceptron_gui.ui.widgets.text import line_height
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, LARGE, px


def proof_marks(subject: Subject, verdict: Verdict, room: QRectF) -> Iterator[BoardItem]:
    experiment, line = subject.frame.experiment, line_height(LARGE) + px(6)
    conclusion = AnswerMark(room, short_verdict(experiment, verdict.separable))
    lines: list[str] = []
    above = room.adjusted(0, 0, 0, conclusion.top - room.bottom() - 2 * line)
    if verdict.separable:
        weights, notation = np.array(list(map(approximate, verdict.weights[:-1]))), subject.frame.notation
        yield Tile(
            tile_box(subject.grid, above.adjusted(0, line, 0, -line)),
            subject.grid,
            weights,
            abs(weights).max() or 1,
        )
        lines.append(named_value(notation.weights[-1], notation.shown(verdict.weights)[-1]))
    elif verdict.witness:
        for fires in (True, False):
            half = QRectF(
                above.left(),
                above.center().y() if not fires else above.top(),
                above.width(),
                above.height() / 2,
            )
            yield from _mixture(subject, verdict, fires, half)
        if not experiment.convention.fixed_offset:
            lines = [
                _("Both classes mix into the very same picture."),
                _("It would have to fire and to rest."),
            ]
    for at, text in enumerate(lines):
        box = QRectF(room.left(), above.bottom() + at * line, room.width(), line)
        yield Words(box, text, "ink", LARGE)
    yield conclusion


def _mixture(subject: Subject, verdict: Verdict, fires: bool, room: QRectF) -> Iterator[BoardItem]:
    """⅓ × picture + … = their mixture."""
    experiment, grid, line = subject.frame.experiment, subject.grid, line_height(LARGE) + px(4)
    parts = [(row, share) for row, share in verdict.witness if experiment.should_fire[row] == fires]
    if not parts:
        return
    pictures = [experiment.data.values[row] for row, _share in parts]
    pictures.append(np.array([float(share) for _row, share in parts]) @ np.array(pictures))
    yield Words(
        QRectF(room.left(), room.top(), room.width(), line),
        subject.frame.notation.side_name(fires),
        "ink",
        LARGE,
        True,
    )
    width = room.width() / len(pictures)
    for at, values in enumerate(pictures):
        place = QRectF(room.left() + at * width, room.top() + line, width, room.height() - 2 * line - px(6))
        box, is_result = tile_box(grid, place.adjusted(0.11 * width, 0, -0.11 * width, 0)), at == len(parts)
        yield Tile(box, grid, values, frame="accent" if is_result else "rule", has_numbers=False)
        if not is_result:
            yield Words(
                QRectF(place.left(), box.bottom(), width, line), f"× {numeral(parts[at][1])}", "ink", BODY
            )
            yield Words(place.translated(width / 2, 0), "=" if at == len(parts) - 1 else "+", "ink", HEADLINE)
