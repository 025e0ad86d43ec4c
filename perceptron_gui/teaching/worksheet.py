"""What stands on a worksheet and on its key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, islice, repeat

from perceptron_gui.base.language import _, grouped
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import check_seed
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.experiment import Experiment, Order
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import ETA, T, X, titled_text
from perceptron_gui.learning.trainer import Run, Trainer
from perceptron_gui.models.registry import MODELS, model_of
from perceptron_gui.notation.formula import Formula, equation, sentence
from perceptron_gui.notation.numerals import about, named_value, vector
from perceptron_gui.teaching.iteration_table import COUNTERS, IterationTable
from perceptron_gui.teaching.problems import EPOCHS, USUAL_LEVEL, problems
from perceptron_gui.teaching.status import units_words

MOST_ROWS = 16
MOST_FEATURES = 4
MOST_PUPILS = 200
MOST_LISTED = 12  # points. Of more, the table itself gives the ones that are needed
LONGEST_QUESTION, QUESTION_LINES = 400, 4
MOST_CLASS_WEIGHTS = 9
LONGEST_NAME = 14  # characters, of a point in the table
POINT = COUNTERS - 1  # the column that names the points presented


@dataclass(frozen=True, eq=False)
class Worksheet:
    run: Run
    instructions: list[str]
    headings: list[str]
    blank: list[list[str]]  # as the pupil gets it
    key: list[list[str]]
    pupil: str = ""
    question: str = ""  # the teacher's own

    @property
    def updates(self) -> list[tuple[int, Formula]]:
        """Each iteration that changes the weights, with what they are then."""
        model, steps = self.run.model, map(self.run.history.step, range(1, len(self.run) + 1))
        shown = ((step.number, model.notation.shown(step.after)) for step in steps if step.updated)
        return [(number, vector(weights[at] for at in model.written_order)) for number, weights in shown]


def check_class(seed: int, pupils: int) -> None:
    if not 1 <= pupils <= MOST_PUPILS:
        raise Problem("The number of pupils must be from 1 to {limit}.", limit=MOST_PUPILS)
    check_seed(seed)


def class_set(convention: Convention, seed: int, pupils: int, level: int = USUAL_LEVEL) -> list[Worksheet]:
    """A different problem for each pupil. The same seed gives the same problems."""
    check_class(seed, pupils)
    return list(map(worksheet_for, islice(problems(convention, seed, level), pupils)))


def handed_out(sheets: Sequence[Worksheet], names: Sequence[str], question: str) -> list[Worksheet]:
    """With the pupils' names and the teacher's question on them. A single sheet is copied for each name."""
    question = question.strip()
    if len(question) > LONGEST_QUESTION or question.count("\n") >= QUESTION_LINES:
        raise Problem(
            "The question has room for {limit} characters on {lines} lines.",
            limit=LONGEST_QUESTION,
            lines=QUESTION_LINES,
        )
    check_class(0, len(names) or 1)
    copies = [*sheets] * len(names) if len(sheets) == 1 and names else sheets
    pupils = chain(names, repeat(""))
    return [
        replace(sheet, pupil=name, question=question) for sheet, name in zip(copies, pupils, strict=False)
    ]


def worksheet_for(experiment: Experiment) -> Worksheet:
    model = model_of(replace(experiment, epochs=min(MOST_ROWS, MODELS[experiment.model].default_epochs)))
    if model.has_class_weights and experiment.weight_count > MOST_CLASS_WEIGHTS:
        raise Problem(
            "A worksheet for several classes has room for {limit} weights.", limit=MOST_CLASS_WEIGHTS
        )
    if model.has_layers or len(experiment.terms) > MOST_FEATURES:
        raise Problem("A worksheet is for a single neuron with at most {limit} inputs.", limit=MOST_FEATURES)
    run, table, is_listed = (
        _first_iterations(model),
        IterationTable(model),
        len(experiment.data) <= MOST_LISTED,
    )
    if model.has_loss and not is_listed:
        raise Problem("A worksheet on gradient descent can have at most {limit} points.", limit=MOST_LISTED)
    if run.history.learner.schedule.batch > 1 and not is_listed:
        raise Problem("A worksheet on the batch rule can have at most {limit} points.", limit=MOST_LISTED)
    steps, headings = list(map(run.history.step, range(len(run) + 1))), table.short_headings
    key: list[list[str]] = [
        ["" if cell is None else about(cell) for cell in table.row(step)] for step in steps
    ]
    if run.history.learner.schedule.batch > 1:
        headings[POINT] = _("points")
        for row, step in zip(key[1:], steps[1:], strict=True):
            row[POINT] = _("all") if run.per_epoch == 1 else ", ".join(map(str, sorted(step.rows + 1)))
    else:
        for row, step in zip(key[1:], steps[1:], strict=True):
            row[POINT] = _point_cell(model, int(step.rows[0]))
    given = COUNTERS + (0 if is_listed else len(experiment.terms) + 1)
    blank = [key[0], *(row[:given] + [""] * (len(row) - given) for row in key[1:])]
    if (
        model.learns_from_mistakes
        and experiment.order is Order.LISTED
        and is_listed
        and not len(experiment.data.test_rows)
    ):
        # The length of the table must not give away when the run ends.
        for number in range(len(blank), min(EPOCHS * run.per_epoch, MOST_ROWS) + 1):
            epoch, place = divmod(number - 1, run.per_epoch)
            point = _point_cell(model, place) if run.per_epoch > 1 else key[1][POINT]
            blank.append([str(number), str(epoch + 1), point, *[""] * (len(headings) - COUNTERS)])
    return Worksheet(run, _instructions(run, is_listed), headings, blank, key)


def _point_cell(model: Model, row: int) -> str:
    name = model.notation.point_name(row)
    return f"{row + 1} {name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + '…'}".rstrip()


def _first_iterations(model: Model) -> Run:
    trainer = Trainer(model)
    if trainer.run.obstacle is not None:
        raise trainer.run.obstacle
    trainer.passed.add(Outcome.CYCLE)  # the pupil does not know that it is one
    return trainer.train(min(MOST_ROWS, EPOCHS * trainer.run.per_epoch) if model.has_loss else MOST_ROWS).run


def _instructions(run: Run, is_listed: bool) -> list[str]:
    model, experiment = run.model, run.experiment
    lines = [
        _("Train the model by hand, with one row for each iteration. Then draw the line that you end with."),
        *model.instructions(),
    ]
    if experiment.order is Order.SHUFFLED and run.per_epoch > 1:
        lines.append(_("The order is shuffled in each epoch. Take the points as the table gives them."))
    lines += ["", named_value(ETA, experiment.rate)]
    lines += [titled_text(phase.title, phase.formula) for phase in model.explain(run.history.step(0)).phases]
    lines += filter(None, [model.offset_rule(), *units_words(model, experiment.first_weights)[:1]])
    if model.keep is Keep.BEST:
        lines.append(_("w* is the pocket: the first weights with the fewest wrong points so far."))
    elif model.keep is not Keep.LAST:
        lines.append(_("w* is the mean of the weights after each iteration so far."))
    if model.keep is Keep.AUTO:
        lines.append(_("After an epoch without a mistake, w* is the last weights."))
    if is_listed:
        lines += ["", *(point_words(model, row) for row in experiment.examples.training.tolist())]
    return lines


def point_words(model: Model, row: int) -> Formula:
    """Its number, any name, its inputs and its target."""
    experiment, name = model.experiment, model.notation.point_name(row)
    if experiment.targets:
        t = experiment.data.cell(row, experiment.targets[0])
    else:
        label = int(experiment.true_classes[row])
        t = Fraction(model.notation.class_number(label) if model.has_class_weights else model.codes[label])
    template = _("Point {number}, {name}: {x}, {t}") if name else _("Point {number}: {x}, {t}")
    x = equation(X, vector(experiment.inputs_of(row)))
    return sentence(template, number=grouped(row + 1), name=name[:40], x=x, t=named_value(T, t))
