"""Every page of every lesson is played with Page Down, as a presenter's clicker would."""

import json
import re
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from perceptron_gui.analysis.polynomial import quadratic_roots
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons, open_lesson
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.models.registry import model_of
from perceptron_gui.notation.numerals import typeable
from perceptron_gui.playback.player import FULL_SPEED, Activity
from perceptron_gui.session.edits import changing_point, starting_from
from perceptron_gui.ui.lessons import editor
from perceptron_gui.ui.lessons.facts import measured

LESSONS = builtin_lessons()


def practise(lab):
    for question in model_of(lab.frame.experiment).questions(lab.frame.step):
        lab.type(question.symbol, typeable(question.answer))


# What the pupil does, where playing the page does not solve its task.
SOLUTIONS = {
    "AND": lambda lab: lab.session.edit(starting_from(lambda model: (1, 1, -1.5))) or lab.press("Home"),
    "Dangerous animals": lambda lab: lab.drag((5.5, 3), (3.5, 3)),
    "Now you": practise,
    "An update by hand": practise,
    "Dividing by a": lambda lab: (lab.type("a", "2"), lab.click("Add")),
    "Making training data": lambda lab: [(lab.type("c", c), lab.click("Add")) for c in "789"],
    "The derivative is a slope": lambda lab: lab.type("x", "0"),
    "A landscape": lambda lab: lab.click_at((1.2, 0.5), lab.workspace.stage.pictures.view("surface").plot),
}
# What a page says will happen, in words.
OUTCOMES = {
    "It fails": Outcome.CYCLE,
    "Round and round": Outcome.CYCLE,
    "Four gates": Outcome.CYCLE,
    "It can get stuck": Outcome.STUCK,
    "What the hidden layer does": Outcome.CONVERGED,
    "Has it found the discriminant?": Outcome.CONVERGED,
    "More points, closer": Outcome.CONVERGED,
    "A rate too small": Outcome.LIMIT,
}


def turn_with_the_clicker(lab):
    """Returns the last frame of the page."""
    bookmark = lab.frame.bookmark
    for _press in range(40):
        last = lab.frame
        lab.tap("PgDown")
        if lab.player.activity is Activity.RUNNING:
            lab.tap("PgDown")
        lab.settle()
        if lab.frame.bookmark != bookmark:
            return last
    assert bookmark.number == len(bookmark.lesson.pages) - 1
    return last


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_every_number_is_the_simulators_and_every_task_can_be_done(lab, lesson):
    assert 6 <= len(lesson.pages) <= 12
    guide = lab.window.guide
    guide.turn_to(Bookmark(lesson, 0))
    for number, page in enumerate(lesson.pages):
        lab.settle()
        if guide.start_of(Bookmark(lesson, number)).has_carried_points:
            lab.click("Set this page up again")
        bookmark, first = Bookmark(lesson, number), lab.frame
        assert first.bookmark == bookmark
        assert lesson.words(page.text, page) in lab.words()
        assert "{" not in lab.words()
        assert bookmark not in guide.solved
        if page.title in SOLUTIONS:
            SOLUTIONS[page.title](lab)
            assert "✓ Done" in lab.words()
        last = turn_with_the_clicker(lab)
        assert (bookmark in guide.solved) == (page.task is not None), page.title
        assert {
            fact: measured(fact, last if fact.startswith("end_") else first) for fact in page.facts
        } == page.facts
        assert page.title not in OUTCOMES or last.ending.outcome is OUTCOMES[page.title]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_no_measured_number_escapes_that_check(lesson):
    """Digits outside braces are only those of the rules themselves."""
    for page in lesson.pages:
        text = re.sub(r"\{\w+\}|4c|3-D", "", page.text + (page.task.text if page.task else ""))
        assert set(re.findall("[0-9]+", text)) <= {"0", "1"}, page.title


def test_the_pupil_can_leave_the_path_come_back_and_undo_a_page(lab):
    lab.window.guide.turn_to(Bookmark(LESSONS[0], 4))
    lab.session.choose_speed(FULL_SPEED)
    lab.press("E")
    lab.click("Next page")
    lab.press("Ctrl+Z")
    assert (lab.frame.bookmark.number, lab.frame.step.number) == (4, 12)
    assert "A line that separates" not in lab.words()
    lab.pick("iris")
    assert "You have left this page" in lab.words()
    lab.click("Set this page up again")
    assert lab.session.experiment.data.builtin == "animals"
    lab.click("Leave the lesson")
    text, go_back = list(lab.window.guide.entries())[-1]
    go_back()
    assert ("page 5" in text, lab.frame.bookmark.number) == (True, 4)


def test_a_teacher_makes_a_lesson_and_its_text_stays_text(lab, monkeypatch):
    path, text = lab.folder / "mine.perceptron-lesson", '<img src="secret.png"> {wrong} & more'
    monkeypatch.setattr(editor, "ask_to_save", lambda *_: path)
    lab.drag((1, 4), (1, 5))
    lab.press("N")
    lab.trigger("editor")
    lab.click("Add the current state as a page")
    QTest.keyClicks(lab.find("Text of the page"), text)
    lab.choose("The task is done when", "converged")
    lab.window.opener.pick("xor")
    lab.click("Add the current state as a page")
    lab.click("Save as…")
    lab.window.findChild(editor.LessonEditor).close()
    lab.activate()
    lab.window.opener.open_file(path)
    lab.settle()
    assert text in lab.words()
    assert (lab.frame.step.number, lab.session.experiment.data.values[2].tolist()) == (1, [1, 5])
    lab.press("End")
    assert "✓ Done" in lab.words()
    lab.trigger("editor")
    assert len(lab.window.findChild(editor.LessonEditor).pages) == 2


@pytest.mark.parametrize(
    "page",
    [
        {},
        {"set_up": {"source": "/etc/passwd"}},
        {"set_up": {"source": "and", "options": {"weights": [1]}}},
        {"play": "x"},
    ],
)
def test_a_damaged_lesson_is_refused_at_once(tmp_path, page):
    lesson = {
        "format": "perceptron-lab lesson",
        "version": 1,
        "title": "",
        "pages": [{"title": "", "text": "", **page}],
    }
    (tmp_path / "a").write_text(json.dumps(lesson))
    with pytest.raises(Problem, match="damaged"):
        open_lesson(tmp_path / "a")


def test_practice_hints_then_tells_then_moves_the_line(lab):
    start = lab.frame.weights
    lab.press("Ctrl+T")
    lab.type("s", "3.5")
    assert "You left out the bias" in lab.words()
    lab.type("s", "4")
    assert "s = 1·6 − 0.5·5 − 4 = −0.5" in lab.words()
    assert lab.frame.weights == start
    practise(lab)
    assert lab.frame.weights != start
    lab.click("New problem")
    assert (len(lab.session.experiment.data), lab.frame.conceals) == (4, True)


def test_no_draft_is_overwritten_by_another_editor_or_because_it_cannot_be_read(lab):
    (lab.folder / "draft 1.perceptron-lesson").write_text('{"format": "perceptron-lab lesson", "version": 3}')
    editors = [
        editor.LessonEditor(lab.session, lab.window.guide, lab.window.preferences, lab.window)
        for _ in range(2)
    ]
    for each in editors:
        each.show()
    lab.settle()
    assert "newer" in lab.words()
    for each in editors:
        each.add_page()
    for each in editors:
        each.close()
    assert len(list(lab.folder.glob("*.perceptron-lesson"))) == 3


def test_setting_a_page_up_again_asks_for_its_task_again(lab):
    lesson, number = next(
        (lesson, number)
        for lesson in builtin_lessons()
        for number, page in enumerate(lesson.pages)
        if page.task is not None and page.task.check == "converged" and page.set_up().position == 0
    )
    lab.window.guide.turn_to(Bookmark(lesson, number))
    lab.press("End")
    assert "✓ Done" in lab.words()
    lab.click("Set this page up again")
    assert "Your turn" in lab.words()


def points_of(lab):
    return lab.session.experiment.data.values.tolist()


def test_points_that_a_class_adds_stay_on_the_pages_with_the_same_data(lab):
    lab.window.guide.turn_to(Bookmark(LESSONS[2], 1))
    lab.settle()
    own = points_of(lab)
    lab.type("c", "77")
    lab.click("Add")
    lab.click("Next page")
    assert points_of(lab) == [*own, [4, 77]]
    assert "Your points are kept" in lab.words()
    assert "Set aside" not in lab.words()
    for c in "789":  # the task is three more, not counting the one that was carried
        assert "✓ Done" not in lab.words()
        lab.type("c", c)
        lab.click("Add")
    assert "✓ Done" in lab.words()
    added = points_of(lab)
    for button in ("Next page", "Previous page", "Previous page"):
        lab.click(button)
        assert points_of(lab) == added
    lab.click("Set this page up again")
    lab.click("Next page")
    assert points_of(lab) == own


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_a_page_with_carried_points_states_their_numbers(lab, lesson):
    lab.window.guide.turn_to(Bookmark(lesson, 0))
    lab.settle()
    carried = 0
    for page in lesson.pages:
        first, facts = lab.frame, lab.window.guide.start_of(lab.frame.bookmark).facts
        text = lab.words()
        assert "{" not in text
        if is_carried := "Your points are kept" in text:
            carried += 1
            assert facts.keys() == page.facts.keys()
        elif not first.is_locked and len(first.experiment.data):
            lab.session.edit(
                changing_point(lab.session.experiment.data, 0, {0: first.experiment.data.cell(0, 0) + 1})
            )
            lab.settle()
        last = turn_with_the_clicker(lab)
        if is_carried:
            seen = {fact: measured(fact, last if fact.startswith("end_") else first) for fact in facts}
            assert facts == pytest.approx(seen, nan_ok=True), page.title
            assert lesson.words(page.text, replace(page, facts=seen)) in text or "—" in text
    assert carried


def test_the_quadratics_boxes_match_its_graph(lab):
    lab.window.guide.turn_to(Bookmark(LESSONS[2], 1))
    lab.settle()
    figure = lab.workspace.stage.pictures.view("parabola")

    def shown():
        return [field.text() for field in figure.fields], figure.plot.roots

    assert shown() == (["1", "4", "3"], (-3, -1))
    for name, text in zip("abc", ("2", "-4", "-6"), strict=True):
        lab.begin_typing(name, text)
    assert shown()[1] == (-1, 3)
    lab.click("Add")
    assert (list(map(parse_number, shown()[0])), shown()[1]) == ([2, -4, -6], (-1, 3))
    lab.press("Return", "N")
    a, b, c = map(parse_number, shown()[0])
    assert (b / a, c / a) == lab.frame.inputs_in_focus
    assert shown()[1] == tuple(quadratic_roots(b / a, c / a))
