"""What stands on a worksheet and on its key."""

from dataclasses import dataclass, replace
from itertools import islice

from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment, Model, Order, check_seed
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.learning.losses import LOSSES
from perceptron_gui.learning.network import targets_of
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.teaching.iteration_table import COUNTERS, IterationTable
from perceptron_gui.teaching.language import _, grouped
from perceptron_gui.teaching.notation import Notation
from perceptron_gui.teaching.numerals import about, equals, is_, vector
from perceptron_gui.teaching.perceptron_steps import offset_rule
from perceptron_gui.teaching.practice import MOST_FEATURES
from perceptron_gui.teaching.problems import EPOCHS, problems
from perceptron_gui.teaching.steps import explain
from perceptron_gui.teaching.units import units_words

MOST_ROWS = 16
MOST_PUPILS = 200
MOST_LISTED = 12  # points. Of more, the table itself gives the ones that are needed
POINT = COUNTERS - 1  # the column that names the points presented


@dataclass(frozen=True, eq=False)
class Worksheet:
    trainer: Trainer
    instructions: list[str]
    headings: list[str]
    blank: list[list[str]]  # as the pupil gets it
    key: list[list[str]]


def class_set(convention: Convention, seed: int, pupils: int) -> list[Worksheet]:
    """A different problem for each pupil. The same seed gives the same problems."""
    if not 1 <= pupils <= MOST_PUPILS:
        raise Problem("The number of pupils must be from 1 to {limit}.", limit=MOST_PUPILS)
    check_seed(seed)
    return list(map(worksheet_for, islice(problems(convention, seed), pupils)))


def worksheet_for(experiment: Experiment) -> Worksheet:
    if experiment.model is Model.NETWORK or len(experiment.terms) > MOST_FEATURES:
        raise Problem("A worksheet is for a single neuron with at most {limit} inputs.", limit=MOST_FEATURES)
    trainer, table = Trainer(replace(experiment, epochs=MOST_ROWS)), IterationTable(experiment)
    if trainer.obstacle is not None:
        raise trainer.obstacle
    is_perceptron, is_listed = experiment.model is Model.PERCEPTRON, len(experiment.data) <= MOST_LISTED
    if not (is_perceptron or is_listed):
        raise Problem("A worksheet on gradient descent can have at most {limit} points.", limit=MOST_LISTED)
    trainer.train(min(MOST_ROWS, EPOCHS * trainer.per_epoch) if not is_perceptron else MOST_ROWS)
    if trainer.ending and trainer.ending.outcome is Outcome.CYCLE:
        trainer.go_on()  # the pupil does not know that it is a cycle
        trainer.train(MOST_ROWS)
    rows = [table.row(trainer.history.step(number)) for number in range(len(trainer.history) + 1)]
    key = [["" if cell is None else about(cell) for cell in row] for row in rows]
    if not is_perceptron:
        for number, row in enumerate(key[1:], start=1):
            row[POINT] = _batch_words(trainer, number)
    given = COUNTERS + (0 if is_listed else len(experiment.terms) + 1)
    blank = [key[0], *(row[:given] + [""] * (len(row) - given) for row in key[1:])]
    if (
        experiment.order is Order.LISTED
        and is_listed
        and is_perceptron
        and not len(experiment.data.test_rows)
    ):
        # The length of the table must not give away when the run ends.
        for number in range(len(blank), min(EPOCHS * trainer.per_epoch, MOST_ROWS) + 1):
            epoch, place = divmod(number - 1, trainer.per_epoch)
            blank.append(
                [str(number), str(epoch + 1), str(place + 1), *[""] * (len(table.headings) - COUNTERS)]
            )
    headings = table.short_headings
    if _batch_size(trainer) > 1:
        headings = [*headings[:POINT], _("points"), *headings[POINT + 1 :]]
    return Worksheet(trainer, _instructions(trainer, is_listed), headings, blank, key)


def _batch_size(trainer: Trainer) -> int:
    experiment = trainer.experiment
    return Schedule(experiment, examples_of(experiment).training).batch


def _batch_words(trainer: Trainer, number: int) -> str:
    rows = trainer.history.step(number).rows.tolist()
    return _("all") if trainer.per_epoch == 1 < len(rows) else ", ".join(str(row + 1) for row in sorted(rows))


def _instructions(trainer: Trainer, is_listed: bool) -> list[str]:
    experiment, notation = trainer.experiment, Notation(trainer.experiment)
    lines = [
        _("Train the model by hand, with one row for each iteration. Then draw the line that you end with.")
    ]
    if experiment.model is Model.PERCEPTRON:
        lines.append(_("Stop after an epoch without a mistake, or when the table is full."))
    else:
        batch = _("Batch size: {size}. Each row names its points. Its loss is their E before the update.")
        lines.append(batch.format(size=_batch_size(trainer)))
        if LOSSES[experiment.descent.loss].mean:
            lines.append(_("n is the number of points in that row."))
    if experiment.order is Order.SHUFFLED and trainer.per_epoch > 1:
        lines.append(_("The order is shuffled in each epoch. Take the points as the table gives them."))
    lines += ["", is_("η", experiment.rate)]
    lines += [
        _("{title}: {text}").format(title=phase.title, text=phase.formula)
        for phase in explain(experiment, trainer.history.step(0)).phases
    ]
    if experiment.model is Model.PERCEPTRON:
        lines.append(offset_rule(notation))
    elif experiment.convention.fixed_offset:
        lines.append(_("{symbol} is fixed").format(symbol=notation.weights[-1]))
    lines += units_words(notation, experiment.first_weights)[:1]
    if is_listed:
        lines.append("")
        for row in examples_of(experiment).training.tolist():
            point = vector(experiment.data.cell(row, column) for column in experiment.inputs)
            lines.append(
                _("Point {number}: {x}, {t}").format(
                    number=grouped(row + 1),
                    x=f"x {equals(point)} {point}",
                    t=is_("t", _target(experiment, row)),
                )
            )
    return lines


def _target(experiment: Experiment, row: int) -> float:
    if experiment.model is Model.PERCEPTRON:
        return experiment.convention.code(bool(experiment.should_fire[row]))
    return float(targets_of(experiment)[row, 0])
