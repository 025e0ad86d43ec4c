"""Small experiments for the tests."""

from fractions import Fraction

import numpy as np

from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.setting import declared_by
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.models.registry import MODELS, model_of

AND = [(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 1)]
OR = [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 1)]
XOR = [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]
SURVEY = """name,height,shoe size,team
Ada,181,43,yes
Ben,164,38,no
Cem,176,42,yes
Dana,158,37,no
Eli,171,41,no
Finn,189,44,yes
Kira,180,41,yes
Hugo,167,40,no
Iris,162,39,no
Jon,174,39,no
"""


def experiment_of(rows, **settings):
    """Each row is the inputs, then a class: above 0 fires."""
    table = np.array(rows, dtype=float)
    inputs = table.shape[1] - 1
    data = Dataset(
        name="test",
        columns=tuple(f"x{column + 1}" for column in range(inputs)),
        values=table[:, :-1],
        target="t",
        classes=("0", "1"),
        labels=(table[:, -1] > 0).astype(np.intp),
        fractions={
            (r, c): cell
            for r, row in enumerate(rows if isinstance(rows, list) else [])
            for c, cell in enumerate(row[:-1])
            if isinstance(cell, Fraction) and Fraction(str(float(cell))) != cell
        },
    )
    return configured(data, tuple(range(inputs)), **settings)


def configured(data, inputs, model="perceptron", **settings):
    """The model's own settings are given like any other."""
    kind = MODELS[model].settings_type
    own = {name: settings.pop(name) for name in declared_by(kind) if name in settings}
    return Experiment(data, inputs, kind(**own), **settings)


def trainer_of(experiment):
    return Trainer(model_of(experiment))


def trained(experiment):
    return trainer_of(experiment).train().run
