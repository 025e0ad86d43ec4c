"""A setting that is declared has its option, its file field and its lesson option."""

import pytest

from perceptron_gui.cli import main
from perceptron_gui.files.formats.version2 import WholeExperiment
from perceptron_gui.files.formats.version2_lesson import WholeOptions
from perceptron_gui.models.registry import OPTION_SETTINGS, SETTINGS


def test_every_setting_is_stored():
    assert set(SETTINGS) <= set(WholeExperiment.__struct_fields__)
    assert set(OPTION_SETTINGS) <= set(WholeOptions.__struct_fields__)


def test_every_setting_with_a_meaning_is_an_option(capsys):
    with pytest.raises(SystemExit):
        main(["train", "--help"])
    words = capsys.readouterr().out.split()
    assert [name for name in OPTION_SETTINGS if f"--{name.replace('_', '-')}" not in words] == []
