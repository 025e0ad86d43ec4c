from fractions import Fraction
from itertools import islice, product

import pytest

from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.learning.convention import Coding, Convention, Tie
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.models.registry import model_of
from perceptron_gui.teaching.problems import LEVELS, problems
from perceptron_gui.teaching.worksheet import class_set, worksheet_for
from tests.experiments import experiment_of, trained
from tests.models.perceptron.test_perceptron import on_paper

CONVENTIONS = [Convention(*settings) for settings in product((False, True), (False, True), Coding, Tie)]


def asked(start, **convention):
    experiment = experiment_of(
        [(2, 3, 0), (-9, -9, 1)], start=start, rate=Fraction(1, 2), convention=Convention(**convention)
    )
    return {
        question.symbol: question
        for question in model_of(experiment).questions(trained(experiment).history.step(1))
    }


def test_the_answers():
    answers = {symbol: question.answer for symbol, question in asked((1, 1, -2)).items()}
    assert answers == {"s": 3, "y": 1, "t − y": -1, "w₁": 0, "w₂": -0.5, "w₀": -2.5}


@pytest.mark.parametrize(
    ("start", "convention", "symbol", "slip", "hint"),
    [
        ((1, 1, -2), {}, "s", 5, "left out the bias"),
        ((1, 1, -5), {}, "y", 0, "exactly on the line"),
        ((1, 1, -5), {"tie": Tie.RESTS}, "y", 1, "exactly on the line"),
        ((1, 1, -2), {}, "t − y", 1, "That is y − t"),
        ((1, 1, -2), {"coding": Coding.PLUS_MINUS}, "t − y", -1, "±2"),
        ((1, 1, -2), {}, "w₂", -2, "forgot the rate"),
        ((1, 1, -2), {}, "w₂", Fraction(5, 2), "wrong way"),
        ((1, 1, -2), {"threshold": True}, "θ", Fraction(3, 2), "threshold moves the other way"),
        ((1, 1, -2), {}, "w₁", 77, "Use the rule"),
    ],
)
def test_a_slip_gets_a_hint_before_the_solution(start, convention, symbol, slip, hint):
    question = asked(start, **convention)[symbol]
    assert not question.is_right(slip)
    assert hint in question.feedback(slip, 0)
    assert question.solution in question.feedback(slip, 1)
    assert question.solution not in question.feedback(slip, 0)


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_fresh_problems_are_small_and_end_within_three_epochs(convention):
    for experiment in islice(problems(convention, 7), 3):
        trainer = trained(experiment)
        assert (experiment.convention, trainer.ending.outcome) == (convention, Outcome.CONVERGED)
        assert len(trainer.history) <= 12
        assert abs(experiment.data.values).max() <= 3


@pytest.mark.parametrize("convention", CONVENTIONS[::5])
def test_thirty_different_keys_equal_pencil_and_paper(convention):
    sheets = class_set(convention, 3, 30)
    assert len({tuple(sheet.instructions) for sheet in sheets}) == 30
    assert [sheet.key for sheet in sheets[:2]] == [sheet.key for sheet in class_set(convention, 3, 2)]
    for sheet in sheets:
        experiment = sheet.run.experiment
        rows = [(*experiment.data.point(row), experiment.data.labels[row]) for row in range(4)]
        sign = -1 if convention.threshold else 1
        keyed = [
            (parse_number(w1), parse_number(w2), sign * parse_number(last))
            for *_, w1, w2, last in sheet.key[1:]
        ]
        assert keyed == on_paper(rows, experiment)[0]
        assert len(sheet.blank) == 13
        assert not any(any(row[3:]) for row in sheet.blank[1:])


def test_a_network_gets_no_worksheet():
    with pytest.raises(Problem, match="single neuron"):
        worksheet_for(builtin_document("spiral").experiment)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("convention", CONVENTIONS[::4])
def test_problems_are_of_equal_work_and_open_with_a_real_update(convention, level):
    for sheet in class_set(convention, 5, 3, level):
        first = sheet.run.history.step(1)
        total = sheet.run.model.questions(first)[0].answer + convention.threshold * first.before[-1]
        assert (len(sheet.run), len(sheet.updates), sheet.updates[0][0]) == (12, 3, 1)
        assert total != 0
