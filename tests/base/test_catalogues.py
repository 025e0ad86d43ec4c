import ast
import re
from fractions import Fraction

import pytest

from perceptron_gui.base.language import LANGUAGES, use_language
from perceptron_gui.base.resources import resource
from perceptron_gui.cli import main
from perceptron_gui.notation.numerals import numeral, vector
from tests.tools import catalogues

TRANSLATED = [code for code in LANGUAGES if code != "en"]


@pytest.fixture(scope="module")
def wanted():
    return {message.id for message in catalogues.template() if message.id}


def placeholders(text):
    return set(re.findall(r"\{[^{}]*\}", text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_catalogue_is_current_complete_and_compiled(code, wanted):
    catalogue = catalogues.read(code)
    assert {message.id for message in catalogue if message.id} == wanted
    for message in (message for message in catalogue if message.id):
        english, forms = (
            (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        )
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1), english
        assert all(forms), english
        assert not message.fuzzy, english
        assert all(placeholders(form) == placeholders(english) for form in forms), english
    assert catalogues.path_of(code, "mo").read_bytes() == catalogues.compiled(catalogue)


def test_numbers_use_the_languages_decimal_mark():
    use_language("de", resource("locale"))
    assert (numeral(Fraction(-3, 2)), vector([1.5, 2])) == ("−1,5", "(1,5; 2)")


def test_the_command_line_follows_the_environment_but_its_csv_does_not(monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "de")
    assert main(["train", "animals"]) == main(["train", "animals", "--format=csv"]) == 0
    printed = capsys.readouterr().out
    assert "w₁ = 1,8" in printed
    assert "iteration,epoch,point" in printed


def test_no_marked_string_escapes_the_catalogue(wanted):
    """Babel does not look inside every f-string."""
    trees = (
        ast.parse(path.read_text(encoding="utf-8")) for path in catalogues.ROOT.glob("perceptron_gui/**/*.py")
    )
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    marked = (call.args[0] for call in calls if getattr(call.func, "id", "") in ("_", "N_", "Problem"))
    assert {text.value for text in marked if isinstance(text, ast.Constant)} <= wanted
