import inspect

import pytest

from perceptron_gui.models.registry import MODELS


@pytest.mark.parametrize("name", ["perceptron", "adaline"])
def test_help_shows_the_source_that_trains(lab, name):
    lab.choose("Model", name)
    lab.trigger("rule")
    assert inspect.getsource(MODELS[name].rule_module) in lab.words()
