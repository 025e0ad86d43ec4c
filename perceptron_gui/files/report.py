"""The result of a run, for people and for programs."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import chain
from typing import Any, TextIO

from perceptron_gui.analysis.pocket import Best, pocket
from perceptron_gui.analysis.scores import score
from perceptron_gui.analysis.separability import decide
from perceptron_gui.files.options import nested
from perceptron_gui.files.predictions import Predictions
from perceptron_gui.files.spreadsheet import plain_number, plain_text
from perceptron_gui.files.table_export import Sheet, iterations_sheet
from perceptron_gui.learning.exact import Number, Weights
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.learner import Curve, Ending, Outcome, Step
from perceptron_gui.learning.scaling import in_raw_units, raw_loss, unscaled
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.teaching.endings import Conclusion, conclude
from perceptron_gui.teaching.language import _, grouped
from perceptron_gui.teaching.notation import Notation, own_words
from perceptron_gui.teaching.numerals import about, is_, vector
from perceptron_gui.teaching.status import best_words, counters, wrong_count
from perceptron_gui.teaching.units import units_words
from perceptron_gui.teaching.verdict import short_verdict

LISTED_EPOCHS = 20
PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def _end(trainer: Trainer) -> tuple[Ending, Step]:
    return trainer.ending or Ending(Outcome.LIMIT), trainer.history.step(len(trainer.history))


def _has_two_sides(experiment: Experiment) -> bool:
    return experiment.classifies and experiment.positive is not None


def _verdict(trainer: Trainer) -> bool | None:
    """A perceptron that converged has proved the point."""
    experiment = trainer.experiment
    if experiment.model is Model.PERCEPTRON and _end(trainer)[0].outcome is Outcome.CONVERGED:
        return True
    return decide(experiment).separable if _has_two_sides(experiment) else None


def _best(trainer: Trainer, wrong: int) -> Best | None:
    """For a perceptron that ends unsolved."""
    is_unsolved = trainer.experiment.model is Model.PERCEPTRON and wrong > 0
    return pocket(trainer, len(trainer.history)) if is_unsolved else None


def _target_names(experiment: Experiment) -> list[str]:
    return [experiment.data.columns[column] for column in experiment.targets] or [experiment.data.target]


def summary(trainer: Trainer) -> dict[str, Any]:
    experiment, data = trainer.experiment, trainer.experiment.data
    ending, step = _end(trainer)
    raw = in_raw_units(experiment, step.after)
    weights, bias = nested(experiment, step.after if experiment.standardise else raw)
    result: dict[str, Any] = {"outcome": ending.outcome, "epochs": step.epoch, "iterations": step.number}
    result |= {"updates": step.updates, "weights": weights, "bias": bias}
    if experiment.model is Model.PERCEPTRON:
        result["mistakes_per_epoch"] = list(trainer.curves.get(Curve.MISTAKES, ()))
    else:
        result |= {"loss": raw_loss(experiment, step.after), "rate": experiment.rate}
    scored = score(experiment, step.after)
    result["wrong"] = scored.wrong if experiment.classifies else None
    if experiment.model is Model.PERCEPTRON and ending.outcome is not Outcome.CONVERGED:
        result["best_wrong"] = best.wrong if (best := _best(trainer, scored.wrong)) else 0
    result |= {"separable": _verdict(trainer), "rows": len(data)}
    targets = _target_names(experiment)
    result["inputs"] = [data.columns[column] for column in experiment.inputs]
    result["target"] = targets if len(targets) > 1 else targets[0]
    labels = sorted(range(len(data.classes)), key=lambda label: label == experiment.positive)
    result["classes"] = [data.classes[label] for label in labels] if experiment.classifies else []
    if scored.test_total:
        result["test_rows"] = scored.test_total
        if experiment.classifies:
            result["test_wrong"] = scored.test_wrong
        if experiment.model is not Model.PERCEPTRON:
            result["test_loss"] = raw_loss(experiment, step.after, data.test_rows)
    if experiment.standardise:
        result["raw_weights"], result["raw_bias"] = nested(experiment, raw)
    if experiment.rescaling is not None:
        result["rescaling"] = asdict(experiment.rescaling)
    return result


def _json_number(number: Number) -> int | float:
    """Whole numbers have no limit in JSON, so not even a huge weight becomes Infinity."""
    fraction = Fraction(number)
    return round(fraction) if fraction.denominator == 1 or abs(fraction) > 2**53 else float(fraction)


def write_json(trainer: Trainer, out: TextIO) -> None:
    print(json.dumps(summary(trainer), default=_json_number, allow_nan=False, ensure_ascii=False), file=out)


def write_csv(trainer: Trainer, out: TextIO) -> None:
    sheet = iterations_sheet(trainer, len(trainer.history), first=1, with_names=False)
    _write_sheet(
        replace(sheet, headings=[heading.translate(PLAIN_DIGITS) for heading in sheet.headings]), out
    )


def _write_sheet(sheet: Sheet, out: TextIO) -> None:
    csv.writer(out, lineterminator="\n").writerows(
        [plain_text(cell) if isinstance(cell, str) else plain_number(cell) for cell in row]
        for row in chain([sheet.headings], sheet.rows)
    )


def write_text(trainer: Trainer, out: TextIO) -> None:
    print(*_lines(trainer), sep="\n", file=out)


def conclusion_of(trainer: Trainer) -> Conclusion:
    has_verdict = trainer.experiment.model is not Model.NETWORK
    return conclude(trainer.experiment, *_end(trainer), _verdict(trainer) if has_verdict else None)


def _lines(trainer: Trainer) -> Iterator[str]:
    experiment, notation = trainer.experiment, Notation(trainer.experiment)
    step, plain = _end(trainer)[1], Notation(unscaled(experiment))
    raw = in_raw_units(experiment, step.after)

    def listed(weights: Weights) -> str:
        return "; ".join(map(is_, notation.weights, notation.shown(weights)))

    yield conclusion_of(trainer).text
    yield counters(step)
    yield _("Inputs: {names}").format(
        names=", ".join(map(notation.axis, range(len(experiment.inputs)))).replace("  (", " (")
    )
    targets = (own_words(experiment.data, name) for name in _target_names(experiment))
    yield _("Target: {names}").format(names=", ".join(targets))
    if _has_two_sides(experiment):
        yield _("Fires for: {name}").format(name=notation.side_name(True))
    yield from units_words(notation, step.after)[:1]
    yield _("Weights: {weights}").format(weights=listed(step.after))
    if experiment.is_scaled:
        yield _("In the data's own units: {weights}").format(weights=listed(raw))
    if experiment.model is Model.PERCEPTRON:
        yield _("Fires where: {inequality}").format(inequality=plain.line(raw, notation.fires_when))
        mistakes = [grouped(int(number)) for number in trainer.curves.get(Curve.MISTAKES, ())]
        if len(mistakes) > LISTED_EPOCHS:
            mistakes[LISTED_EPOCHS // 2 : -LISTED_EPOCHS // 2] = ["…"]
        yield _("Mistakes per epoch: {counts}").format(counts=" ".join(mistakes))
    else:
        yield _("Learning rate: {rate}").format(rate=about(experiment.rate))
        yield _("Loss: {loss}").format(loss=about(raw_loss(experiment, step.after)))
    if experiment.classifies:
        scored = score(experiment, step.after)
        yield wrong_count(scored.wrong, scored.total)
        if scored.test_total:
            yield _("Test: {result}").format(result=wrong_count(scored.test_wrong, scored.test_total))
        if (best := _best(trainer, scored.wrong)) and best.wrong < scored.wrong:
            yield best_words(best, scored.total)
            yield _("They fire where: {inequality}").format(
                inequality=plain.line(in_raw_units(experiment, best.weights), notation.fires_when)
            )
    if _has_two_sides(experiment) and experiment.model is not Model.NETWORK:
        yield short_verdict(experiment, _verdict(trainer))


def write_predictions(parts: Sequence[Predictions], form: str, out: TextIO) -> None:
    """In one of the `FORMATS`."""
    if form == "json":
        records = [record for part in parts for record in part.records()]
        print(json.dumps(records, allow_nan=False, ensure_ascii=False), file=out)
        return
    for part in parts:
        if form == "csv":
            _write_sheet(part.sheet(), out)
        else:
            out.writelines(f"{line}\n" for line in _prediction_lines(part))


def _prediction_lines(predictions: Predictions) -> Iterator[str]:
    experiment, notation = predictions.experiment, Notation(predictions.experiment)
    data = experiment.data
    targets = [own_words(data, name) for name in _target_names(experiment)]
    for row, answer in enumerate(predictions.answers):
        inputs = vector(data.cell(row, column) for column in experiment.inputs)
        said = "; ".join(map(is_, targets, answer)) if experiment.targets else answer or _("undecided")
        yield f"{notation.point_name(row)} {inputs} → {said}".lstrip()


FORMATS = {"text": write_text, "csv": write_csv, "json": write_json}
