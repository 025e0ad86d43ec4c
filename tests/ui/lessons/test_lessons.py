"""Every built-in lesson is taken in the window: rightly, wrongly, and with a presenter's clicker alone."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from perceptron_gui.analysis.polynomial import quadratic_roots
from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.homework.work import open_work
from perceptron_gui.files.lesson import Bookmark, Kind, Part
from perceptron_gui.files.lesson_file import builtin_lessons, open_lesson
from perceptron_gui.files.questions.marking import Mark
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.models.registry import model_of
from perceptron_gui.notation.numerals import typeable
from perceptron_gui.playback.player import FULL_SPEED
from perceptron_gui.session.edits import adding_point, changing_point, moving_line
from perceptron_gui.teaching.markup import as_plain
from perceptron_gui.ui.lessons import editor
from perceptron_gui.ui.lessons.asking import Asking
from perceptron_gui.ui.lessons.choosing import lesson_entries
from perceptron_gui.ui.lessons.class_dialog import ClassDialog
from perceptron_gui.ui.shell.files import homework
from tests.pupils import EVERY_LESSON, lesson_named, wrong_attempt
from tests.ui.driver import LEFT, Driver

LESSONS = builtin_lessons("en")


def practise(lab):
    for question in model_of(lab.frame.experiment).questions(lab.frame.step):
        lab.type(question.symbol, typeable(question.answer))


def begin(lab, key, language):
    lab.trigger(f"language {language}")
    lesson = lesson_named(key, language)
    lab.window.guide.begin(lesson)
    lab.settle()
    return lab.window.guide, lesson


def give(lab, attempt):
    """With the mouse and the keyboard."""
    marker, asking = lab.window.guide.page.marker, lab.window.findChild(Asking)
    lab.session.choose_speed(FULL_SPEED)
    match marker.question.kind:
        case Kind.CHOICE:
            QTest.mouseClick(asking.choices[int(attempt) - 1], LEFT)
            return lab.settle()
        case Kind.NUMBER | Kind.TEXT:
            return lab.type(_("Your answer"), attempt)
        case Kind.POINT:
            lab.click_at(lab.plot.scene.spot(int(attempt) - 1))
        case Kind.SPOT:
            lab.click_at(tuple(map(float, marker.numbers_in(attempt))))
        case Kind.LINE:
            lab.session.edit(moving_line(marker.numbers_in(attempt)))
            lab.settle()
    return lab.click(_("Check"))


def turn_with_the_clicker(lab):
    """Returns what was last on the page."""
    bookmark, guide = lab.frame.bookmark, lab.window.guide
    for _press in range(60):
        last = lab.frame, lab.words()
        lab.session.choose_speed(FULL_SPEED)
        lab.press("PgDown")
        if lab.frame.bookmark != bookmark or guide.is_at_summary:
            return last
    raise AssertionError(f"the clicker cannot leave {bookmark.page.title}")


def on_screen(page, text):
    return as_plain(page.situation.words(text))


@pytest.mark.parametrize(("key", "language"), EVERY_LESSON)
def test_a_pupil_who_knows_every_answer(lab, key, language):
    guide, lesson = begin(lab, key, language)
    for content in lesson.pages:
        if guide.page.has_carried_points:
            lab.click(_("Set this page up again"))
        page = guide.page
        assert page.situation.page is content
        assert "now(" in content.text or on_screen(page, content.text) in lab.words()
        assert not page.is_solved
        if content.question is not None:
            assert not content.explanation or on_screen(page, content.explanation) not in lab.words()
            give(lab, (page.marker.right_attempts or ["Because."])[0])
            assert page.marker.mark(guide.answer) in (Mark.RIGHT, Mark.WRITTEN), content.title
        elif content.task is not None and content.task.check == "practice":
            practise(lab)
        elif page.can_be_demonstrated:
            lab.session.choose_speed(FULL_SPEED)
            lab.click(_("Show the answer"))
        _last, words = turn_with_the_clicker(lab)
        assert "{" not in words
        assert "now(" in content.explanation or on_screen(page, content.explanation) in words
        assert page.is_solved == (content.task is not None), content.title
    assert guide.work_on(lesson).is_finished


@pytest.mark.parametrize(
    ("key", "language"), [each for each in EVERY_LESSON if lesson_named(*each).questions]
)
def test_a_pupil_who_is_always_wrong(lab, key, language):
    guide, lesson = begin(lab, key, language)
    for bookmark, question in lesson.questions:
        guide.turn_to(bookmark)
        lab.settle()
        before, page = lab.frame.document, guide.page
        lab.press("PgDown", "Right", "End", "Space", "E")
        assert lab.frame.document == before
        assert not lab.find(_("Next page")).isEnabled()
        if question.kind is Kind.TEXT:
            continue
        give(lab, attempt := wrong_attempt(page.marker))
        assert page.marker.mark(guide.answer) is Mark.WRONG, bookmark.page.title
        if page.is_explained or guide.waits:
            assert on_screen(page, page.marker.verdict(attempt).reply) in lab.words()
        if guide.waits:
            lab.click(_("Show the answer"))
            assert page.marker.mark(guide.answer) is Mark.SHOWN
        assert on_screen(page, bookmark.page.explanation) in turn_with_the_clicker(lab)[1]


@pytest.mark.parametrize(("key", "language"), EVERY_LESSON)
def test_a_clicker_alone_runs_everything(lab, key, language):
    guide, lesson = begin(lab, key, language)
    lab.press("F5")
    for content in lesson.pages:
        page = guide.page
        assert (
            guide.waits
            == (content.question is not None)
            == (_("Hands up! The next press shows what happens.") in lab.words())
        )
        last, words = turn_with_the_clicker(lab)
        assert "now(" in content.explanation or on_screen(page, content.explanation) in words
        assert content.task is None or content.task.check == "practice" or page.is_solved, content.title
        assert last.revealed == content.last_phase or content.task is not None, content.title
        if page.situation.is_own and content.task is None:
            assert last.weights == page.situation.end.weights, content.title
    assert guide.is_at_summary
    assert not guide.progress.work_on(lesson).answers


def test_a_page_hides_what_it_does_not_need_and_withholds_the_answer(lab):
    guide, _lesson = begin(lab, "learning", "en")
    workspace = lab.workspace
    parts = (workspace.left, workspace.inspector, workspace.transport, workspace.stage.status)
    assert not any(part.isVisible() for part in parts)
    lab.click("Whole window")
    assert all(part.isVisible() for part in parts)
    assert (guide.hidden_parts, lab.plot.shows_crosses) == ({Part.CROSSES}, False)
    give(lab, "2")
    assert lab.plot.shows_crosses
    assert workspace.spotlight.targets["point:1"] == "good"
    lab.click("Next page")
    lab.click("Leave the lesson")
    assert all(part.isVisible() for part in parts)


def test_answers_are_kept_handed_in_and_marked(lab, monkeypatch):
    _guide, lesson = begin(lab, "learning", "en")
    for attempt in ("3", "1"):
        give(lab, attempt)
    lab.click("Next page")
    later = Driver(lab.folder)
    try:
        later.trigger("gallery")
        assert "Questions answered: 1 of" in later.words()
        later.click(lesson.title)
        assert later.frame.bookmark == Bookmark(lesson, 1)
    finally:
        later.dispose()
    (folder := lab.folder / "class").mkdir()
    monkeypatch.setattr(homework.QInputDialog, "getText", lambda *_: ("=Ada <b>", True))
    monkeypatch.setattr(homework, "ask_to_save", lambda *given: folder / f"a{next(iter(given[-1]))}")
    lab.trigger("hand-in")
    assert open_work(folder / "a.perceptron-answers").answer_to(lesson.page_keys[0]).attempts == ("3", "1")
    lab.window.homework.mark(folder)
    lab.settle()
    marks = lab.window.findChild(ClassDialog)
    assert [marks.table.model().index(0, at).data() for at in (0, 2, 3)] == ["=Ada <b>", "(✓)", "·"]
    assert "rabbit → tiger" in marks.answers.toPlainText()
    lab.click("Save as CSV…")
    assert "'=Ada <b>" in (folder / "a.csv").read_text(encoding="utf-8")
    lab.window.homework.save_teachers_page(lesson)
    lab.settle()
    assert (folder / "a.pdf").read_bytes().startswith(b"%PDF")


def test_the_editor_fits_beside_the_pictures_on_a_small_screen(lab):
    lab.window.resize(1024, 740)
    lab.trigger("editor")
    assert lab.window.minimumSizeHint().width() <= 1024


def test_the_editor_makes_a_question_on_a_page_that_carries_on(lab, monkeypatch):
    path = lab.folder / "mine.perceptron-lesson"
    monkeypatch.setattr(editor, "ask_to_save", lambda *_: path)
    lab.trigger("editor")
    made = lab.window.findChild(editor.LessonEditor)
    for _page in range(2):
        lab.click("Add the current state as a page")
    assert not made.geometry().intersects(lab.workspace.geometry())
    lab.choose("The pupil answers with", Kind.NUMBER)
    lab.click("Save as…")
    assert ("Page 2" in lab.words(), path.exists()) == (True, False)
    lab.type("The right number", "wrong")
    made.staging.boxes["carry_on"].click()
    lab.click("Try this page")
    give(lab, "4")
    assert "✓ Right." in lab.words()
    lab.click("Save as…")
    made.close()
    lab.window.opener.open_file(path)
    lab.settle()
    lab.session.edit(moving_line((0, 1, -100)))
    lab.click("Next page")
    give(lab, "6")
    assert "✓ Right." in lab.words()
    assert Situation(lab.frame.bookmark, lab.window.guide.answer.start).value("wrong") == 6


def test_the_pupil_can_leave_the_path_come_back_and_undo_a_page(lab):
    lab.window.guide.turn_to(Bookmark(LESSONS[0], 10))
    lab.settle()
    lab.click("Whole window")
    lab.session.choose_speed(FULL_SPEED)
    lab.press("E")
    lab.click("Next page")
    lab.press("Ctrl+Z")
    assert (lab.frame.bookmark.number, lab.frame.step.number) == (10, 4)
    assert "A line that separates" not in lab.words()
    lab.click("Whole window")
    lab.pick("iris")
    assert "You have left this page" in lab.words()
    lab.click("Set this page up again")
    assert lab.session.experiment.data.builtin == "and"
    lab.click("Leave the lesson")
    text, go_back = list(lesson_entries(lab.window.guide, lab.session, lab.window.preferences))[-1]
    go_back()
    lab.settle()
    assert ("page 11" in text, lab.frame.bookmark.number) == (True, 10)


def test_a_teacher_makes_a_lesson_and_its_text_stays_text(lab, monkeypatch):
    path, text = lab.folder / "mine.perceptron-lesson", '<img src="secret.png"> {secret} & more'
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


def turn_to_own_lesson(lab, pages, number):
    pages = [{"title": "Page", "text": "", **page} for page in pages]
    lesson = {"format": "perceptron-lab lesson", "version": 2, "title": "Mine", "pages": pages}
    (path := lab.folder / "a").write_text(json.dumps(lesson))
    lab.window.guide.turn_to(Bookmark(open_lesson(path), number))
    lab.settle()


def test_setting_a_page_up_again_asks_for_its_task_again(lab):
    page = {"task": {"text": "Train it.", "check": "converged"}, "set_up": {"source": "and"}}
    turn_to_own_lesson(lab, [page], 0)
    lab.press("End")
    assert "✓ Done" in lab.words()
    lab.click("Set this page up again")
    assert "Your turn" in lab.words()


def points_of(lab):
    return lab.session.experiment.data.values.tolist()


def turn_to_adding_quadratics(lab):
    """The second of four pages with the same data."""
    pages = [
        {"text": "b = {x1} and c = {x2}, and its roots are {root1} and {root2}", "point": 1},
        {"task": {"text": "Add one.", "check": "points", "value": 15}},
        {"task": {"text": "Add three more.", "check": "points", "value": 17}},
        {},
    ]
    set_up = {"source": "roots", "stage": "parabola"}
    turn_to_own_lesson(lab, [{"set_up": set_up, **page} for page in pages], 1)


def test_points_that_a_class_adds_stay_on_the_pages_with_the_same_data(lab):
    turn_to_adding_quadratics(lab)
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


def turn_to_unfair(lab, page):
    guide, lesson = begin(lab, "unfair", "en")
    guide.turn_to(Bookmark(lesson, page - 1))
    lab.settle()
    return guide


def test_a_share_may_be_typed_with_its_per_cent_sign(lab):
    guide = turn_to_unfair(lab, 1)
    give(lab, "80 %")
    assert guide.page.marker.mark(guide.answer) is Mark.RIGHT


def test_added_voices_join_the_nearest_group(lab):
    guide = turn_to_unfair(lab, 6)
    for spot in ((7, 6), (6.5, 5.5), (6, 1)):
        lab.session.edit(adding_point(dict(enumerate(spot)), 1))
        lab.settle()
    assert "Children in training: 4." in lab.words()
    lab.click("Finish")
    assert guide.page.is_solved


def test_a_right_click_flips_a_point_though_the_mouse_moves_on(lab):
    turn_to_unfair(lab, 11)
    viewport, right = lab.plot.view.viewport(), Qt.MouseButton.RightButton
    pixel = lab.plot.pixel_in_view(lab.plot.scene.spot(2)).toPoint()
    QTest.mousePress(viewport, right, pos=pixel)
    QTest.mouseMove(viewport, pixel + QPoint(9, 9))
    QTest.mouseRelease(viewport, right, pos=pixel + QPoint(9, 9))
    lab.settle()
    assert lab.session.experiment.data.labels[2] == 1


def test_a_page_with_carried_points_states_their_numbers(lab):
    turn_to_adding_quadratics(lab)
    lab.session.edit(changing_point(lab.session.experiment.data, 0, {1: -5}))
    lab.click("Previous page")
    assert "b = 4 and c = −5, and its roots are −5 and 1" in lab.words()


def test_the_quadratics_boxes_match_its_graph(lab):
    turn_to_adding_quadratics(lab)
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
