"""Runs side by side: what differs between them, and how each stands."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.learner import Ending, Outcome, Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import own_words
from perceptron_gui.learning.setting import Setting
from perceptron_gui.notation.numerals import about, vector

TableRow = tuple[str, list[str]]  # its title, and a cell for each run
ABSENT = "–"
MOST_WEIGHTS = 4


def differences(models: Sequence[Model]) -> list[TableRow]:
    """A setting that only one of two models has is no difference of its own."""
    described = list(map(_described, models))
    _tell_apart(described, _("Points"), list(map(_points_of, models)))
    _tell_apart(described, _("Start weights"), list(map(_start_of, models)))
    titles = dict.fromkeys(title for each in described for title in each)
    return [
        (title, [each.get(title, ABSENT) for each in described])
        for title in titles
        if len({each[title] for each in described if title in each}) > 1
    ]


def _tell_apart(described: list[dict[str, str]], title: str, values: Sequence[object]) -> None:
    """Values that differ, but are abridged to the same words, get primes: 12, 12′, 12′′."""
    seen: dict[str, list[object]] = {}
    for each, value in zip(described, values, strict=True):
        alike = seen.setdefault(each[title], [])
        if value not in alike:
            alike.append(value)
        each[title] += "′" * alike.index(value)


def _start_of(model: Model) -> object:
    start = model.experiment.first_weights
    return any(start) and tuple(start)


def _points_of(model: Model) -> object:
    data = model.experiment.data
    return data.values.tobytes(), data.labels.tobytes(), data.test_rows.tobytes()


def _described(model: Model) -> dict[str, str]:
    experiment, notation, data = model.experiment, model.notation, model.experiment.data
    start = notation.shown(experiment.first_weights)
    described = {
        _("Model"): _(model.title),
        _("Points"): grouped(len(data)),
        _("Inputs"): ", ".join(notation.input_names),
        _("Features"): ", ".join(notation.terms) if experiment.features else ABSENT,
        _("Rescale"): _yes_or_no(experiment.rescaling is not None),
        _("Start weights"): vector(start[: MOST_WEIGHTS + 1], MOST_WEIGHTS) if any(start) else "0",
    }
    if experiment.classifies and experiment.positive is not None:
        described[_("Class that fires")] = own_words(data, data.classes[experiment.positive])
    for name, setting, value in experiment.declared():
        if setting.applies(model):
            described[_(setting.title)] = _value_words(name, setting, value)
    return described


def _yes_or_no(is_on: bool) -> str:
    return _("on") if is_on else _("off")


def _value_words(name: str, setting: Setting, value: Any) -> str:
    if setting.kind.choices:
        return _(setting.kind.choices[value])
    if value is None:
        return _("all points") if name == "batch" else _("none")
    if isinstance(value, bool):
        return _yes_or_no(value)
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or ABSENT
    return about(100 * value if name == "test_share" else Fraction(value))


def standings(
    models: Sequence[Model], steps: Sequence[Step], endings: Sequence[Ending | None]
) -> list[TableRow]:
    outcomes = {
        Outcome.CONVERGED: _("converged"),
        Outcome.CYCLE: _("cycle"),
        Outcome.STUCK: _("stuck"),
        Outcome.DIVERGED: _("diverged"),
        Outcome.LIMIT: _("limit"),
    }
    rows = [
        (_("Ending"), [outcomes[ending.outcome] if ending else "…" for ending in endings]),
        (_("Epochs"), [grouped(step.epoch) for step in steps]),
        (_("Updates"), [grouped(step.updates) for step in steps]),
    ]
    training, test = map(list, zip(*map(_errors, models, steps), strict=True))
    rows.append((_("Wrong") if models[0].experiment.classifies else _("Loss"), training))
    return rows if set(test) == {ABSENT} else [*rows, (_("In the test"), test)]


def _errors(model: Model, step: Step) -> tuple[str, str]:
    """In training and in the test: wrong points, or the loss without any penalty."""
    experiment = model.experiment
    training, test = experiment.examples.training, experiment.data.test_rows
    if experiment.classifies:
        wrong = model.wrong_points(step.kept)
        words = [grouped(int(np.count_nonzero(wrong[rows]))) for rows in (training, test)]
    else:
        words = [
            about(model.network.raw_loss(step.kept, rows)) if len(rows) else ABSENT
            for rows in (training, test)
        ]
    return words[0], words[1] if len(test) else ABSENT
