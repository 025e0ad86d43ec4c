"""Random experiments, rich in duplicate, contradictory and collinear points, at awkward scales."""

from fractions import Fraction

from hypothesis import strategies as st

from perceptron_gui.learning.convention import Coding, Convention, Tie
from tests.experiments import experiment_of

SCALES = [1, 1, Fraction(2, 3), Fraction(1, 10), Fraction(1, 10**10), 10**10]
SHIFTS = [0, 0, 2024, 1_700_000_000, 1_700_000_000_000]
OFFSETS = [None, None, 0, 0, -1, Fraction(2, 3), Fraction(-1, 10**10), 10**10]

ties = st.sampled_from(list(Tie))
codings = st.sampled_from(list(Coding))
offsets = st.sampled_from(OFFSETS)


@st.composite
def grids(draw, features=(1, 2, 2, 3, 4)):
    """Rows of small whole numbers. The classes are random, or follow a line that passes through points."""
    count = draw(st.sampled_from(features))
    vectors = st.lists(st.integers(-3, 3), min_size=count, max_size=count)
    points = draw(st.lists(vectors, min_size=1, max_size=12))
    w, bias = draw(vectors), draw(st.sampled_from([0, 0, 1, -2]))
    sums = [dot(w, point) + bias for point in points]
    return [(*x, total > 0 if total else draw(st.booleans())) for x, total in zip(points, sums, strict=True)]


@st.composite
def distorted(draw, rows, shift):
    """Each column gets its own unit, and with `shift` its own zero."""
    changes = [
        (draw(st.sampled_from(SCALES)), draw(st.sampled_from(SHIFTS)) if shift else 0) for _ in rows[0][1:]
    ]
    return [
        (*(Fraction(value + by) * unit for value, (unit, by) in zip(x, changes, strict=True)), t)
        for *x, t in rows
    ]


def with_offset(rows, offset=None, tie=Tie.FIRES, **settings):
    """An experiment whose offset is fixed, or learned if it is None."""
    start = () if offset is None else (*[Fraction(0)] * (len(rows[0]) - 1), Fraction(offset))
    convention = Convention(fixed_offset=offset is not None, tie=tie)
    return experiment_of(rows, convention=convention, start=start, **settings)


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def signed_points(experiment):
    """{row: (s, x)} of the training points, in fractions."""
    examples = experiment.examples
    fires = experiment.should_fire
    return {row: (1 if fires[row] else -1, examples.exactly(row)) for row in examples.training.tolist()}
