"""A word is explained where a pupil meets it, and in the glossary."""

import re

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from perceptron_gui.learning.setting import declared_by
from perceptron_gui.models.registry import MODELS
from perceptron_gui.session.edits import switching_model
from perceptron_gui.teaching.glossary import OF_MODELS, OF_PHASES, OF_SETTINGS, Word
from perceptron_gui.ui.shell.glossary import Glossary
from perceptron_gui.ui.widgets.tips import TipLayer, tip_text


def tips_on(widget):
    """Every word that pointing brings up in it, each through the event that a resting mouse sends."""
    found = set()
    for layer in (each for each in widget.findChildren(TipLayer) if each.parentWidget().isVisible()):
        for tip in (each for each in (*layer.marked(), *layer.unmarked()) if each.words):
            spot = tip.place.center().toPoint()
            QApplication.sendEvent(
                layer.parentWidget(), QHelpEvent(QEvent.Type.ToolTip, spot, layer.mapToGlobal(spot))
            )
            found |= {word for word in Word if tip_text([word])[4:-5] in QToolTip.text()}
    return found


def test_the_first_screen_explains_its_words(lab):
    lab.press("Right")
    assert tips_on(lab.workspace.settings) == {Word.RATE, Word.WEIGHT, Word.BIAS}
    assert tips_on(lab.workspace.transport) == {Word.EPOCH, Word.ITERATION, Word.UPDATE}
    legend = lab.workspace.stage.pictures.figure.legend
    assert tips_on(legend) == {Word.FIRES, Word.BOUNDARY, Word.MISTAKE, Word.CURRENT, Word.UPDATE}
    assert tips_on(lab.find("Learning curve")) == {Word.EPOCH, Word.MISTAKE}
    phases, letters = {Word.SUM, Word.OUTPUT, Word.ERROR, Word.UPDATE}, {Word.TARGET, Word.RATE, Word.BIAS}
    assert tips_on(lab.working) == phases | letters | {Word.INPUT, Word.WEIGHT}
    lab.click("Table")
    assert tips_on(lab.find("Table of iterations")) >= {Word.EPOCH, Word.TARGET, Word.SUM, Word.ERROR}


def test_a_network_explains_its_phases_and_letters(lab):
    lab.pick("xor")
    lab.choose("Model", "network")
    lab.press("Right")
    assert tips_on(lab.working) >= {Word.FORWARD, Word.BACKWARD, Word.CHAIN, Word.SLOPE, Word.ACTIVATION}


def test_practice_explains_its_letters(lab):
    lab.trigger("practice")
    assert tips_on(lab.window) >= {Word.TARGET, Word.SUM, Word.OUTPUT}


def test_a_word_with_a_tip_is_marked_on_screen_but_not_on_the_projector(lab):
    counters = lab.workspace.transport.counters
    marked = counters.grab().toImage()
    counters.findChild(TipLayer).hide()
    assert counters.grab().toImage() != marked
    lab.press("F5")
    assert not any(layer.isVisible() for layer in lab.window.findChildren(TipLayer))


@pytest.mark.parametrize("name", MODELS)
def test_every_model_has_words_for_itself_its_settings_and_its_phases(lab, name):
    lab.pick("cars-by-year" if name == "linear" else "penguins")
    lab.session.edit(switching_model(name))
    lab.settle()
    assert name in OF_MODELS
    assert {phase.key for phase in lab.frame.explanation.phases} <= OF_PHASES.keys()
    assert declared_by(MODELS[name].settings_type).keys() <= OF_SETTINGS.keys()


def test_each_meaning_is_one_sentence():
    assert [word for word in Word if not re.fullmatch(r"[^.]{20,125}\.", word.meaning)] == []


def test_the_glossary_lists_every_word_and_finds_one_by_name_or_symbol(lab):
    lab.press("Shift+F1")
    glossary = lab.window.findChild(Glossary)

    def listed():
        texts = {label.text() for label in glossary.findChildren(QLabel) if label.isVisible()}
        return [word for word in Word if word.meaning in texts]

    assert listed() == list(Word)
    for typed, words in (("EPOCH", [Word.EPOCH]), ("t", [Word.TARGET]), ("w0", [Word.BIAS]), ("qq", [])):
        lab.begin_typing("Find a word", typed)
        assert listed() == words
    assert "No word in the glossary" in lab.words()
