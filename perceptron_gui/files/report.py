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
from perceptron_gui.base.exact import Number, Weights
from perceptron_gui.base.language import _, grouped
from perceptron_gui.files.options import nested
from perceptron_gui.files.predictions import Predictions
from perceptron_gui.files.spreadsheet import plain_number, plain_text
from perceptron_gui.files.table_export import Sheet, iterations_sheet
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.explanation import Conclusion
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Curve, Ending, Outcome
from perceptron_gui.learning.notation import Notation, own_words
from perceptron_gui.learning.scaling import in_raw_units
from perceptron_gui.learning.trainer import Run
from perceptron_gui.notation.numerals import about, named_value, vector
from perceptron_gui.teaching.status import (
    best_words,
    class_equations,
    counters,
    kept_words,
    units_words,
    wrong_words,
)
from perceptron_gui.teaching.verdict import short_verdict

LISTED_EPOCHS = 20
PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def _has_two_sides(experiment: Experiment) -> bool:
    return experiment.classifies and experiment.positive is not None


def _ending(run: Run) -> Ending:
    return run.ending or Ending(Outcome.LIMIT)


def _verdict(run: Run) -> bool | None:
    """A rule that has stopped making mistakes has proved the point."""
    if run.model.learns_from_mistakes and _ending(run).outcome is Outcome.CONVERGED:
        return True
    can_be_decided = _has_two_sides(run.experiment) or run.model.has_class_weights
    return decide(run.experiment).separable if can_be_decided else None


def better_weights(run: Run) -> Best | None:
    """Earlier ones with fewer points wrong than the last, for a rule that learns from mistakes."""
    model = run.model
    if not model.learns_from_mistakes or model.keep is not Keep.LAST:
        return None
    if not (wrong := model.wrong_count(run.last_step.after)):
        return None
    return best if (best := pocket(run, len(run))).wrong < wrong else None


def _fewest_wrong(run: Run, wrong: int) -> int:
    """With any weights of the run. `wrong` is for those that answer."""
    if run.model.keep is Keep.BEST or (run.model.keep is Keep.LAST and not wrong):
        return wrong
    return min(pocket(run, len(run)).wrong, wrong)


def _target_names(experiment: Experiment) -> list[str]:
    return [experiment.data.columns[column] for column in experiment.targets] or [experiment.data.target]


def summary(run: Run) -> dict[str, Any]:
    experiment, data = run.experiment, run.experiment.data
    model, ending, step = run.model, _ending(run), run.last_step
    raw = in_raw_units(experiment, step.kept)
    weights, bias = nested(experiment, step.kept if experiment.standardise else raw)
    result: dict[str, Any] = {"outcome": ending.outcome, "epochs": step.epoch, "iterations": step.number}
    result |= {"updates": step.updates, "weights": weights, "bias": bias}
    if model.keep is not Keep.LAST:
        result["keep"] = model.keep
    if model.learns_from_mistakes:
        result["mistakes_per_epoch"] = list(run.curves.get(Curve.MISTAKES, ()))
    if model.has_loss:
        result |= {"loss": model.network.raw_loss(step.after), "rate": experiment.rate}
    scored = score(model, step.kept)
    result["wrong"] = scored.wrong if experiment.classifies else None
    if model.learns_from_mistakes and ending.outcome is not Outcome.CONVERGED:
        result["best_wrong"] = _fewest_wrong(run, scored.wrong)
    result |= {"separable": _verdict(run), "rows": len(data)}
    targets = _target_names(experiment)
    result["inputs"] = [data.columns[column] for column in experiment.inputs]
    result["target"] = targets if len(targets) > 1 else targets[0]
    labels = sorted(range(len(data.classes)), key=lambda label: label == experiment.positive)
    result["classes"] = [data.classes[label] for label in labels] if experiment.classifies else []
    if scored.test_total:
        result["test_rows"] = scored.test_total
        if experiment.classifies:
            result["test_wrong"] = scored.test_wrong
        if model.has_loss:
            result["test_loss"] = model.network.raw_loss(step.after, data.test_rows)
    if experiment.standardise:
        result["raw_weights"], result["raw_bias"] = nested(experiment, raw)
    if experiment.rescaling is not None:
        result["rescaling"] = asdict(experiment.rescaling)
    return result


def _json_number(number: Number) -> int | float:
    """Whole numbers have no limit in JSON, so not even a huge weight becomes Infinity."""
    fraction = Fraction(number)
    return round(fraction) if fraction.denominator == 1 or abs(fraction) > 2**53 else float(fraction)


def write_summary(run: Run, out: TextIO) -> None:
    print(json.dumps(summary(run), default=_json_number, allow_nan=False, ensure_ascii=False), file=out)


def write_csv(run: Run, out: TextIO) -> None:
    sheet = iterations_sheet(run, len(run), first=1, with_names=False)
    _write_sheet(
        replace(sheet, headings=[heading.translate(PLAIN_DIGITS) for heading in sheet.headings]), out
    )


def _write_sheet(sheet: Sheet, out: TextIO) -> None:
    csv.writer(out, lineterminator="\n").writerows(
        [plain_text(cell) if isinstance(cell, str) else plain_number(cell) for cell in row]
        for row in chain([sheet.headings], sheet.rows)
    )


def write_text(run: Run, out: TextIO) -> None:
    print(*_lines(run), sep="\n", file=out)


def conclusion_of(run: Run) -> Conclusion:
    return run.model.conclude(_ending(run), run.last_step, None if run.model.has_layers else _verdict(run))


def _lines(run: Run) -> Iterator[str]:
    model, experiment, notation = run.model, run.experiment, run.model.notation
    step, plain = run.last_step, notation.unscaled
    raw = in_raw_units(experiment, step.kept)

    def listed(weights: Weights, written: Notation) -> str:
        if model.has_class_weights:
            return "".join(f"\n  {line}" for line in class_equations(model, weights, written))
        shown = notation.shown(weights)
        return "; ".join(named_value(notation.weights[at], shown[at]) for at in model.written_order)

    yield (conclusion := conclusion_of(run).text)
    yield counters(step)
    inputs = ", ".join(map(notation.axis, range(len(experiment.inputs)))).replace("  (", " (")
    if grid := experiment.grid:
        inputs = _("pictures of {width} × {height}").format(width=grid.width, height=grid.height)
    is_brief = grid is not None and not grid.is_small
    yield _("Inputs: {names}").format(names=inputs)
    targets = (own_words(experiment.data, name) for name in _target_names(experiment))
    yield _("Target: {names}").format(names=", ".join(targets))
    if _has_two_sides(experiment):
        yield _("Fires for: {name}").format(name=notation.side_name(True))
    yield from units_words(model, step.kept)[:1]
    if model.keep is not Keep.LAST and (kept := kept_words(model, step)) not in conclusion:
        yield kept
    written = _("too many to list here (--format json)") if is_brief else listed(step.kept, notation)
    yield _("Weights: {weights}").format(weights=written)
    if experiment.is_scaled:
        yield _("In the data's own units: {weights}").format(weights=listed(raw, plain))
    if model.has_step_function and not is_brief:
        yield _("Fires where: {inequality}").format(inequality=plain.line(raw, notation.fires_when))
    if model.learns_from_mistakes:
        mistakes = [grouped(int(number)) for number in run.curves.get(Curve.MISTAKES, ())]
        if len(mistakes) > LISTED_EPOCHS:
            mistakes[LISTED_EPOCHS // 2 : -LISTED_EPOCHS // 2] = ["…"]
        yield _("Mistakes per epoch: {counts}").format(counts=" ".join(mistakes))
    if model.has_loss:
        yield _("Learning rate: {rate}").format(rate=about(experiment.rate))
        yield _("Loss: {loss}").format(loss=about(model.network.raw_loss(step.after)))
        if len(test_rows := experiment.data.test_rows):
            loss = _("Loss: {loss}").format(loss=about(model.network.raw_loss(step.after, test_rows)))
            yield _("Test: {result}").format(result=loss)
    if experiment.classifies:
        scored = score(model, step.kept)
        yield wrong_words(experiment, scored.wrong, scored.total)
        if scored.test_total:
            yield _("Test: {result}").format(
                result=wrong_words(experiment, scored.test_wrong, scored.test_total)
            )
        if best := better_weights(run):
            yield best_words(experiment, best)
        if best and model.has_line and not is_brief:
            yield _("They fire where: {inequality}").format(
                inequality=plain.line(in_raw_units(experiment, best.weights), notation.fires_when)
            )
    if experiment.classifies and not (model.has_layers or is_brief):
        yield short_verdict(experiment, _verdict(run))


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
        said = (
            "; ".join(map(named_value, targets, answer)) if experiment.targets else answer or _("undecided")
        )
        case = notation.point_title(row) if experiment.grid else f"{notation.point_name(row)} {inputs}"
        yield f"{case} → {said}".lstrip()


FORMATS = {"text": write_text, "csv": write_csv, "json": write_summary}
