"""Every variant of the perceptron against a plain `Fraction` version that shares no code with it."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.analysis.dual import update_counts
from perceptron_gui.analysis.pocket import pocket
from perceptron_gui.learning import history, signed
from perceptron_gui.learning.convention import Coding, Convention, Tie
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.keep import Keep
from perceptron_gui.models.multiclass import scanner as multiclass_scanner
from perceptron_gui.models.perceptron import scanner
from tests.experiments import experiment_of, trained, trainer_of


def with_classes(rows, classes, **options):
    experiment = experiment_of(rows)
    data = replace(
        experiment.data, classes=tuple("abcd"[:classes]), labels=np.array([row[-1] for row in rows])
    )
    own = experiment_of(rows, model="multiclass", keep=options.pop("keep", Keep.LAST)).settings
    return replace(experiment, data=data, positive=None, settings=own, **options)


def judge(experiment, w, row):
    """Whether the point is wrong, and what it would add to the weights, if anything."""
    *x, label = row
    x, convention = [*x, 1], experiment.convention
    step = [experiment.rate * value for value in (*x[:-1], 0 if convention.fixed_offset else 1)]
    sums = [sum(a * b for a, b in zip(w[at:], x, strict=False)) for at in range(0, len(w), len(x))]
    if experiment.positive is None:
        y = sums.index(max(sums))
        change = [((c == label) - (c == y)) * value for c in range(len(sums)) for value in step]
        return y != label, change if y != label else None
    sign, margin = 1 if label else -1, experiment.settings.margin
    is_wrong = sign * sums[0] < 0 or (sums[0] == 0 and convention.tie != ("fires" if label else "rests"))
    if margin is not None:
        return is_wrong, [sign * value for value in step] if sign * sums[0] <= margin else None
    size = 2 if convention.coding == "pm1" and convention.tie != "mistake" else 1
    return is_wrong, [size * sign * value for value in step] if is_wrong else None


def on_paper(rows, experiment):
    """The weights from the start on, the mistakes of each epoch, each point's updates, and the outcome."""
    trail, beginnings, mistakes, counts = [experiment.start_weights], [], [], [0] * len(rows)
    is_batch = experiment.settings.batch_size is None
    for epoch in range(experiment.epochs):
        beginnings.append(trail[-1])
        order = list(range(len(rows)))
        if experiment.order == "shuffled":
            order = np.random.RandomState([experiment.seed, epoch]).permutation(len(rows)).tolist()
        mistakes.append(0)
        for batch in [order] if is_batch else [[at] for at in order]:
            w = trail[-1]
            for at in batch:
                if (change := judge(experiment, trail[-1], rows[at])[1]) is not None:
                    w = tuple(a + b for a, b in zip(w, change, strict=True))
                    mistakes[-1] += 1
                    counts[at] += 1
            trail.append(w)
        if not mistakes[-1]:
            return trail, mistakes, counts, "converged"
        if (experiment.order == "listed" or is_batch) and trail[-1] in beginnings:
            return trail, mistakes, counts, "cycle"
    return trail, mistakes, counts, "limit"


tenths = st.integers(-9, 9).map(lambda n: Fraction(n, 10))
kinds_of_number = [
    st.integers(-2, 2).map(Fraction),
    tenths,
    st.fractions(-2, 2, max_denominator=9),
    st.integers(-(10**9), 10**9).map(Fraction),  # their sums lie around the end of int64
    st.floats(-1e3, 1e3).map(lambda x: Fraction(repr(x))),
    st.builds(lambda n, power: n * Fraction(10) ** power, st.integers(-9, 9), st.integers(-200, 200)),
]


@st.composite
def cases(draw):
    inputs, number = draw(st.integers(1, 3)), draw(st.sampled_from(kinds_of_number))
    outputs = draw(st.sampled_from([1, 1, 2, 3, 4]))
    row = st.tuples(*[number] * inputs, st.integers(0, max(outputs - 1, 1)))
    rows = draw(st.lists(row, min_size=2, max_size=8))
    rows = [(*rows[0][:-1], 0), (*rows[1][:-1], 1), *rows[2:]] * draw(st.sampled_from([1, 3]))
    options = {
        "convention": draw(
            st.builds(
                Convention, st.booleans(), st.booleans(), *map(st.sampled_from, (Coding, Tie)), st.booleans()
            )
        ),
        "start": draw(st.just(()) | st.tuples(*[tenths] * (outputs * (inputs + 1)))),
        "rate": draw(st.sampled_from([Fraction(1), Fraction(1, 10), Fraction(1, 3)])),
        "order": draw(st.sampled_from([Order.LISTED, Order.SHUFFLED])),
        "epochs": draw(st.integers(1, 4)),
        "keep": draw(st.sampled_from(Keep)),
    }
    if outputs > 1:
        return rows, with_classes(rows, outputs, **options)
    margin = draw(st.sampled_from([None, Fraction(0), Fraction(1, 5), Fraction(2)]))
    return rows, experiment_of(rows, margin=margin, batch=draw(st.sampled_from([1, None])), **options)


@settings(max_examples=300)
@given(cases(), st.booleans(), st.sampled_from([0, 3]))
def test_every_weight_and_kept_weight_equals_rational_arithmetic(case, scans, crowded):
    rows, experiment = case
    trail, mistakes, counts, outcome = on_paper(rows, experiment)
    with pytest.MonkeyPatch.context() as patch:
        for module, few in ((scanner, "FEW_NUMBERS"), (multiclass_scanner, "FEW_POINTS")) if scans else ():
            for name, value in ((few, 0), ("FIRST_LOOK", 2), ("CROWDED", crowded)):
                patch.setattr(module, name, value)
        patch.setattr(signed, "PIECE", 2 if scans else signed.PIECE)
        run = trained(experiment)
        steps = [run.history.step(number) for number in range(len(run) + 1)]
    assert (run.ending.outcome, run.curves["mistakes"]) == (outcome, mistakes)
    assert [step.after for step in steps] == trail
    assert update_counts(run, len(run)).tolist() == counts
    wrong = {w: [judge(experiment, w, row)[0] for row in rows] for w in set(trail)}
    keep = experiment.settings.keep
    for n, step in enumerate(steps):
        expected = trail[n]
        if keep == "best":
            expected = min(trail[: n + 1], key=lambda w: sum(wrong[w]))
        elif n and (keep == "average" or (keep == "auto" and (n, outcome) != (len(run), "converged"))):
            expected = tuple(sum(column) / n for column in zip(*trail[1 : n + 1], strict=True))
        assert step.kept == expected
    assert run.model.wrong_points(step.kept).tolist() == [judge(experiment, expected, row)[0] for row in rows]
    assert pocket(run, len(run)).weights == min(trail, key=lambda w: sum(wrong[w]))


@settings(max_examples=80)
@given(cases(), st.randoms(use_true_random=False))
def test_stepping_finishing_and_seeking_agree(case, random):
    stepper, stepped = trainer_of(case[1]), []
    while not stepper.halted:
        stepped.append(stepper.train(len(stepper) + 1).run.last_step)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "CHECKPOINT_BYTES", 0)
        patch.setattr(history, "AT_EACH_GAP", 3)
        run = trained(case[1])
    assert (run.endings, run.curves) == (stepper.run.endings, stepper.run.curves)
    for expected in random.sample(stepped, min(len(stepped), 8)):
        step = run.history.step(expected.number)
        assert vars(step) | {"rows": step.rows.tolist()} == vars(expected) | {"rows": expected.rows.tolist()}


@settings(max_examples=80)
@given(cases())
def test_each_variant_is_explained_tabled_and_asked_with_the_weights_that_it_learns(case):
    run = trained(case[1])
    model = run.model
    for step in map(run.history.step, range(1, min(len(run), 4) + 1)):
        assert model.explain(step).phases[-1].lines
        assert str(step.number) in model.describe(step)
        assert len(model.table_cells(step)) == len(model.table_headings(model.notation.features))
        if model.can_be_practised:
            answers = [question.answer for question in model.questions(step)]
            assert answers[-len(step.after) :] == list(model.notation.shown(step.after))
