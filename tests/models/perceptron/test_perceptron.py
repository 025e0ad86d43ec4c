"""The trainer against a plain `Fraction` perceptron that shares no code with it."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.data.features import Term
from perceptron_gui.data.rescaling import Scale
from perceptron_gui.learning import history
from perceptron_gui.learning.convention import Coding, Convention, Tie
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.learner import Curve, Ending, Outcome
from perceptron_gui.models.perceptron import scanner
from perceptron_gui.models.registry import model_of
from perceptron_gui.models.revise import rescaled
from tests.experiments import AND, XOR, experiment_of, trained, trainer_of


def paper_update(w, x, label, rate, convention):
    """The new weights, or None where the point is right."""
    total = sum(a * b for a, b in zip(w, x, strict=True))
    low = 0 if convention.coding == "01" else -1
    if convention.tie == "mistake":
        sign = 1 if label else -1
        error = sign if sign * total <= 0 else 0
    else:
        fires = total >= 0 if convention.tie == "fires" else total > 0
        error = (1 if label else low) - (1 if fires else low)
    if error == 0:
        return None
    new = [a + rate * error * b for a, b in zip(w, x, strict=True)]
    return (*new[:-1], w[-1] if convention.fixed_offset else new[-1])


def paper_points(rows, experiment):
    terms = [term.factors for term in experiment.terms]
    scales = experiment.rescaling.features if experiment.rescaling else [Scale()] * len(terms)

    def features(row):
        return [
            (math.prod(row[i] for i in term) - s.centre) / s.unit
            for term, s in zip(terms, scales, strict=True)
        ]

    return [([*features(row), 1], row[-1]) for row in rows]


def on_paper(rows, experiment):
    """The weights after every iteration, and the outcome."""
    points = paper_points(rows, experiment)
    w, trail, beginnings = experiment.start_weights, [], []
    for epoch in range(experiment.epochs):
        beginnings.append(w)
        order, clean = range(len(rows)), True
        if experiment.order == "shuffled":
            order = np.random.RandomState([experiment.seed, epoch]).permutation(len(rows))
        for index in order:
            new = paper_update(w, *points[index], experiment.rate, experiment.convention)
            if new is not None:
                w, clean = new, False
            trail.append(w)
        if clean:
            return trail, "converged"
        if experiment.order == "listed" and w in beginnings:
            return trail, "cycle"
    return trail, "limit"


tenths = st.integers(-9, 9).map(lambda n: Fraction(n, 10))
kinds_of_number = [
    st.integers(-2, 2).map(Fraction),
    tenths,
    st.fractions(-2, 2, max_denominator=9),
    st.floats(-1e3, 1e3).map(lambda x: Fraction(repr(x))),
    st.builds(lambda n, power: n * Fraction(10) ** power, st.integers(-9, 9), st.integers(-30, 30)),
]


@st.composite
def cases(draw):
    inputs, number = draw(st.integers(1, 3)), draw(st.sampled_from(kinds_of_number))
    rows = draw(st.lists(st.tuples(*[number] * inputs, st.integers(0, 1)), min_size=2, max_size=12))
    rows = [(*rows[0][:-1], 0), (*rows[1][:-1], 1), *rows[2:]] * draw(st.sampled_from([1, 1, 9]))
    term = st.lists(st.integers(0, inputs - 1), min_size=1, max_size=3).map(lambda f: Term(tuple(sorted(f))))
    features = tuple(draw(st.lists(term, max_size=3, unique=True)))
    weights = st.tuples(*[tenths] * ((len(features) or inputs) + 1))
    experiment = experiment_of(
        rows,
        features=features,
        convention=draw(
            st.builds(Convention, st.booleans(), st.booleans(), *map(st.sampled_from, (Coding, Tie)))
        ),
        start=draw(st.just(()) | weights),
        rate=draw(st.sampled_from([Fraction(1), Fraction(1, 10), Fraction(1, 3), Fraction(5, 2)])),
        order=draw(st.sampled_from([Order.LISTED, Order.SHUFFLED])),
        seed=draw(st.integers(0, 5)),
        epochs=draw(st.integers(1, 6)),
    )
    return rows, rescaled(experiment, draw(st.booleans()))


# So that a few points take every way through the scanner: one by one, scanned, and in crowds.
scanners = st.fixed_dictionaries(
    {
        "FEW_NUMBERS": st.sampled_from([0, 12, scanner.FEW_NUMBERS]),
        "CROWDED": st.sampled_from([0, 3]),
        "FIRST_LOOK": st.sampled_from([1, 5, scanner.FIRST_LOOK]),
        "FIRST_STRETCH": st.just(2),
        "LONGEST_STRETCH": st.just(7),
    }
)


@settings(max_examples=500)
@given(cases(), scanners)
def test_every_weight_and_decision_equals_rational_arithmetic(case, scanner_settings):
    rows, experiment = case
    trail, outcome = on_paper(rows, experiment)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in scanner_settings.items():
            patch.setattr(scanner, name, value)
        trainer = trained(experiment)
    assert trainer.ending.outcome == outcome
    assert [trainer.history.step(n + 1).after for n in range(len(trainer.history))] == trail
    moves = sum(before != after for before, after in pairwise([experiment.start_weights, *trail]))
    assert trainer.history.newest.updates == moves
    wrong = [paper_update(trail[-1], *p, 1, experiment.convention) for p in paper_points(rows, experiment)]
    assert model_of(experiment).wrong_points(trail[-1]).tolist() == [new is not None for new in wrong]


@given(cases(), st.randoms(use_true_random=False))
def test_stepping_finishing_and_seeking_agree_even_with_few_checkpoints(case, random):
    _, experiment = case
    stepper, stepped = trainer_of(experiment), []
    while not stepper.halted:
        stepper.train(len(stepper) + 1)
        stepped.append(stepper.run.last_step)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "CHECKPOINT_BYTES", 0)
        patch.setattr(history, "AT_EACH_GAP", random.choice([3, 1000]))
        finisher = trained(experiment)
    assert finisher.endings == stepper.run.endings
    assert finisher.curves == stepper.run.curves
    for expected in random.sample(stepped, min(len(stepped), 20)):
        step = finisher.history.step(expected.number)
        assert {**vars(step), "rows": step.rows.tolist()} == {
            **vars(expected),
            "rows": expected.rows.tolist(),
        }
        later = [s.number for s in stepped[step.number :] if s.corrected]
        assert finisher.history.next_correction(step.number) == (later[0] if later else None)


@pytest.mark.parametrize("order", [Order.LISTED, Order.SHUFFLED])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_skipping_safe_points_in_a_large_set_changes_nothing(order, noise):
    random = np.random.RandomState(1)
    x = random.randint(-20, 21, (3000, 2))
    labels = (x @ [2, -3] + 4 >= 0) ^ (random.rand(len(x)) < noise)
    rows = [(Fraction(a, 10), Fraction(b, 10), int(t)) for (a, b), t in zip(x.tolist(), labels, strict=True)]
    experiment = experiment_of(rows, rate=Fraction(1, 10), epochs=5, order=order)
    trail, outcome = on_paper(rows, experiment)
    trainer = trained(experiment)
    assert trainer.ending.outcome == outcome
    assert [trainer.history.step(n).after for n in range(1, len(trail) + 1, 37)] == trail[::37]


@pytest.mark.parametrize("powers", [(0, 0), (-8, 8), (70, 70), (-140, 0), (-300, 0), (150, -150), (300, 300)])
@pytest.mark.parametrize("fixed_offset", [False, True])
def test_ties_among_many_points_are_found_at_any_scale(powers, fixed_offset):
    x = np.random.RandomState(2).randint(-3, 4, (600, 2)).tolist()
    a_unit, b_unit = (Fraction(10) ** power / 10 for power in powers)
    rows = [(a * a_unit, b * b_unit, int(3 * a >= 2 * b)) for a, b in x]
    experiment = experiment_of(rows, epochs=2, convention=Convention(fixed_offset=fixed_offset))
    trail, _outcome = on_paper(rows, experiment)
    trainer = trained(experiment)
    assert [trainer.history.step(n + 1).after for n in range(len(trainer.history))] == trail


def test_a_tie_on_paper_is_a_tie():
    trainer = trained(experiment_of(AND, rate=Fraction(1, 10)))
    assert trainer.curves[Curve.MISTAKES] == [2, 3, 3, 2, 1, 0]
    assert trainer.last_step.after == (Fraction(2, 10), Fraction(1, 10), Fraction(-3, 10))


def test_working_of_one_iteration():
    experiment = experiment_of([(2, 3, 0), (0, 0, 1)], convention=Convention(coding=Coding.PLUS_MINUS))
    run = trained(replace(experiment, start=(1, 0.5, -2)))
    assert run.model.table_cells(run.history.step(1)) == [2, 3, -1, 1.5, 1, -2]


def test_a_cycle_names_its_epoch_and_can_be_passed_up_to_the_limit():
    trainer = trainer_of(experiment_of(XOR, epochs=20))
    first = trainer.train().run
    assert first.history.step(8).after == first.history.step(12).after
    trainer.go_on()
    run = trainer.train().run
    assert (len(run), run.ending.outcome) == (80, Outcome.CYCLE)
    assert (len(first), first.endings) == (12, {12: Ending(Outcome.CYCLE, repeats=3)})


def test_going_on_after_the_limit_can_still_converge():
    trainer = trainer_of(experiment_of(AND, epochs=4)).train()
    assert trainer.run.ending.outcome is Outcome.LIMIT
    trainer.go_on()
    assert (len(trainer.train()), trainer.run.ending.outcome) == (24, Outcome.CONVERGED)


def test_a_mistake_at_the_origin_without_a_threshold_is_no_update():
    step = trained(experiment_of(AND, convention=Convention(fixed_offset=True))).history.step(1)
    assert (step.corrected, step.updated, step.updates, step.mistakes_in_epoch) == (True, False, 0, 1)


def test_picked_by_hand_converges_when_no_point_is_wrong():
    rows = [(-1, 0), (1, 1)]
    waiting = trained(experiment_of(rows, order=Order.PICKED, picks=(1,)))
    assert (len(waiting.history), waiting.ending) == (1, None)
    done = trained(experiment_of(rows, order=Order.PICKED, picks=(1, 0)))
    assert done.ending.outcome is Outcome.CONVERGED
    assert done.last_step.rows.tolist() == [0]
