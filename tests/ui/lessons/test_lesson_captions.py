"""What the window writes around a lesson's plot agrees with the page."""

import pytest

from perceptron_gui.teaching.markup import as_html
from perceptron_gui.ui.widgets.sketch import Sketch
from tests.ui.lessons.test_lessons import turn_to_own_lesson
from tests.ui.test_lesson_pages import turn_to

QUESTION = {"kind": "number", "text": "How many?", "answer": "wrong"}


@pytest.mark.parametrize(
    ("page", "invites"), [({}, True), ({"question": QUESTION}, False), ({"shows": ["status"]}, False)]
)
def test_the_status_names_step_only_where_it_can_be_pressed(lab, page, invites):
    turn_to_own_lesson(lab, [{"set_up": {"source": "and"}, **page}], 0)
    assert ("Press Step" in lab.words()) == invites


def test_the_legend_names_crosses_on_the_pages_that_draw_them(lab):
    for page, has_crosses in ((7, True), (8, False), (9, True)):
        turn_to(lab, "roots", page)
        keys = lab.workspace.stage.pictures.figure.legend.keys
        assert any(key.text == "wrong" for key in keys) == has_crosses


def test_the_tag_of_an_added_point_calls_the_answer_a_guess(lab, monkeypatch):
    turn_to(lab, "roots", 4)
    lab.type("b", "-4")
    lab.click("Add")
    tags = []
    monkeypatch.setattr(Sketch, "label", lambda _sketch, _spot, text, *_, **__: tags.append(text))
    lab.plot.redraw()
    lab.plot.grab()
    assert any(tag.endswith("→ guess: no root") for tag in tags)


def test_no_update_is_denied_before_the_first_iteration(lab):
    turn_to(lab, "line", 8)
    assert "none in this iteration" not in lab.words()


def test_a_pair_of_coordinates_is_not_broken():
    assert as_html("at (1, −1), then") == "<div>at (1,\xa0−1), then</div>"
