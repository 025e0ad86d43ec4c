"""A very long table says how long it is before it is written."""

import pytest

from perceptron_gui.cli import main
from perceptron_gui.files import spreadsheet
from perceptron_gui.ui.export import exporter


def test_millions_are_many():
    assert spreadsheet.length_warning(40_000) == ""
    assert "2,500,000 iterations" in spreadsheet.length_warning(2_500_000)


@pytest.mark.parametrize("answer", [False, True])
def test_the_window_asks_first(lab, monkeypatch, answer):
    path, asked = lab.folder / "run.csv", []
    monkeypatch.setattr(spreadsheet, "MANY_ITERATIONS", 3)
    monkeypatch.setattr(exporter, "ask_to_save", lambda *_: path)
    monkeypatch.setattr(exporter, "confirm", lambda _window, question: asked.append(question) or answer)
    lab.press("End")
    lab.trigger("iterations")
    [question] = asked
    assert (f"has {lab.frame.length} iterations" in question, path.exists()) == (True, answer)


def test_the_command_line_says_so_and_goes_on(tmp_path, monkeypatch, capsys):
    path = tmp_path / "run.csv"
    assert (main(["export", "and", str(path)]), capsys.readouterr().err) == (0, "")
    monkeypatch.setattr(spreadsheet, "MANY_ITERATIONS", 3)
    assert main(["export", "and", str(path)]) == 0
    iterations = len(path.read_bytes().splitlines()) - 2  # the headings and the start
    assert f"has {iterations} iterations" in capsys.readouterr().err
