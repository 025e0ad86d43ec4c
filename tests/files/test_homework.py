"""Questions and their marking, without a window."""

import csv
import io
import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from perceptron_gui.base.problem import Problem
from perceptron_gui.cli import main
from perceptron_gui.files.homework.class_table import mark_folder
from perceptron_gui.files.homework.teachers_page import teachers_page
from perceptron_gui.files.homework.work import Work, save_work
from perceptron_gui.files.lesson import Bookmark, Kind
from perceptron_gui.files.lesson_file import open_lesson, save_lesson
from perceptron_gui.files.questions.marking import Answer, Mark, check_lesson, is_close, prepared
from perceptron_gui.files.questions.quantities import QUANTITIES
from perceptron_gui.files.questions.situation import MOMENTS, Situation
from perceptron_gui.teaching.markup import as_html, as_plain
from tests.pupils import EVERY_LESSON, lesson_named, wrong_attempt


def written(path, *pages, version=2):
    pages = [{"title": "t", "text": "", **page} for page in pages]
    path.write_text(
        json.dumps({"format": "perceptron-lab lesson", "version": version, "title": "Mine", "pages": pages})
    )
    return open_lesson(path)


@pytest.mark.parametrize(("key", "language"), EVERY_LESSON)
def test_what_a_built_in_lesson_says_is_true(key, language, tmp_path):
    lesson = lesson_named(key, language)
    assert 6 <= len(lesson.pages) <= 12
    check_lesson(lesson)
    for number, page in enumerate(lesson.pages):
        situation = Situation(Bookmark(lesson, number))
        assert [claim for claim in page.claims if not situation.holds(claim)] == [], page.title
        for text in situation.texts():
            assert "now(" in text or not set("{—") & set(situation.words(text)), text
            # Digits outside braces and formulas are only those of the rules themselves.
            assert set(re.findall("[0-9]+", re.sub(r"\{.*?\}|\$.*?\$|\]\(.*?\)|4c|3-D", "", text))) <= {
                "0",
                "1",
            }, text
    assert "{" not in teachers_page(lesson)
    save_lesson(tmp_path / "copy", lesson.in_own_words())
    assert teachers_page(open_lesson(tmp_path / "copy")) == teachers_page(lesson)


@pytest.mark.parametrize(
    ("language", "s", "w1"), [("en", "-1", "1.6"), ("de", "3", "1.6"), ("da", "-1", "2.2")]
)
def test_answers_follow_the_notation(language, s, w1):
    """By hand: 1·4 − 0.5·2, less 4 unless that is the threshold; and 1 + 0.1·(t − y)·6."""
    lesson = lesson_named("learning", language)
    assert [prepared(Situation(Bookmark(lesson, at))).right_attempts for at in (2, 4)] == [[s], [w1]]


NETWORK = {"model": "network", "hidden": [1], "activation": "sigmoid", "loss": "half-sum", "batch": 1}


@pytest.mark.parametrize(
    ("set_up", "claim"),
    [
        ({"source": "animals"}, "after(1, w1) = 1.6 and at(2, 2, s) = -3 and 2^3 = 8"),
        ({"source": "animals"}, "final(converged and updates = 6) and page(1, wrong) = 4 and separable"),
        (
            {"source": "animals", "remove": [1], "add": [[9, 9, 1], [0, 0, 0]]},
            "total = 13 and at_point(12, x1) = 9",
        ),
        ({"source": "xor"}, "best(wrong) = 1 and final(cycles)"),
        ({"source": "gates"}, "final(xor_right = 4 and run(1, wrong) = 0)"),
        ({"source": "voices", "add": [[4, 6, 0]], "group": "children"}, "group_total(2) = 3"),
        ({"source": "applicants", "inputs": ["exam score"]}, "final(group_fires(1) = group_fires(2))"),
        (
            {"source": "iris", "options": {"model": "multiclass"}, "position": 1},
            "class_sum(3) = 0 and true_class > 0",
        ),
        (
            {
                "source": "xor",
                "position": 1,
                "options": NETWORK | {"weights": [[[0, 0]], [[0]]], "bias": [[0], [0]]},
            },
            "a(1, 1) = output = 1/2 and t = 0 and delta(2, 1) = 1/8 and point_gradient(4) = 1/16",
        ),
    ],
)
def test_quantities(tmp_path, set_up, claim):
    assert Situation(Bookmark(written(tmp_path / "a", {"set_up": set_up}), 0)).value(claim) is True


def test_the_manual_names_every_quantity(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "lessons.md").read_text(encoding="utf-8")
    assert {*QUANTITIES, *MOMENTS} - set(re.findall(r"`(\w+)", manual)) == set()


@pytest.mark.parametrize(
    "answer", ["", "wrng", "w1.real", "open('a')", "9^9^9^9", "1/0", "weight(0)", "name"]
)
def test_a_question_without_an_answer_is_refused(tmp_path, answer):
    with pytest.raises(Problem, match="Page 1"):
        written(
            tmp_path / "a",
            {"set_up": {"source": "and"}, "question": {"kind": "number", "text": "", "answer": answer}},
        )


def test_a_line_cannot_be_asked_for_in_a_regression(tmp_path):
    question = {"kind": "line", "text": "", "answer": "loss >= 0"}
    with pytest.raises(Problem, match="no right answer"):
        written(tmp_path / "a", {"set_up": {"source": "hill"}, "question": question})


def test_a_spot_is_marked_on_a_page_that_carries_on(tmp_path):
    question = {"kind": "spot", "text": "", "answer": "abs(s) < 0.2", "spot": ["p", "0"]}
    lesson = written(
        tmp_path / "a", {"set_up": {"source": "animals"}, "steps": 1}, {"carry_on": {}, "question": question}
    )
    marker = prepared(Situation(Bookmark(lesson, 1)))
    assert (marker.right_attempts, marker.verdict("4;0").is_right) == (["2.4375;0"], False)


def test_a_pinned_run_is_compared_with_one_that_keeps_its_best_weights(tmp_path):
    pocket = {"carry_on": {"pin": True, "options": {"keep": "best"}}}
    lesson = written(tmp_path / "a", {"set_up": {"source": "xor"}}, pocket)
    assert Situation(Bookmark(lesson, 1)).value("final(run(1, wrong) > run(2, wrong) = 1)") is True


def test_only_a_number_that_cannot_be_written_in_full_may_be_rounded():
    assert [is_close(Fraction(given), Fraction(2, 15)) for given in ("0.13", "0.133", "0.1", "0.14")] == [
        1,
        1,
        0,
        0,
    ]
    assert not is_close(Fraction(42), Fraction("41.75"))


def test_text_has_emphasis_lists_and_formulas_and_loads_nothing():
    assert "<li><b>a</b> <i>w</i><sub>1</sub>·<i>x</i><sup>2</sup></li>" in as_html("- **a** $w_1*x^2$")
    plain = '<img src="a.png"> costs $5 or $6 & 2 * 3 * 4'
    assert ("<img" in as_html(plain), as_plain(plain)) == (False, plain)


def test_the_text_of_version_1_stays_plain(tmp_path):
    page = {"text": "- *a* $b$ {wrong} \\ {n}", "facts": {"n": 2.5}, "set_up": {"source": "and"}}
    lesson = written(tmp_path / "a", page, version=1)
    assert as_plain(Situation(Bookmark(lesson, 0)).words(lesson.pages[0].text)) == "- *a* $b$ {wrong} \\ 2.5"


def test_thirty_hand_ins_are_marked(tmp_path, capsys):
    """Pupil n is wrong on the first n % 5 questions, and each third of the class has its own notation."""
    for n in range(30):
        lesson = lesson_named("learning", ("en", "de", "da")[n % 3])
        work = replace(Work.on(lesson), pupil="=1+1" if n == 0 else f"Žák {n:02}")
        for at, (bookmark, question) in enumerate(lesson.questions):
            marker = prepared(Situation(bookmark))
            right = "So." if question.kind is Kind.TEXT else marker.right_attempts[0]
            work = work.with_answer(bookmark.key, Answer((wrong_attempt(marker) if at < n % 5 else right,)))
        save_work(tmp_path / f"{n}.perceptron-answers", work)
    (tmp_path / "cut.perceptron-answers").write_bytes((tmp_path / "1.perceptron-answers").read_bytes()[:200])
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8")
    save_work(tmp_path / "odd.perceptron-answers", work.with_answer(lesson.page_keys[1], Answer(("9",))))
    marks = mark_folder(tmp_path)
    (table,) = marks.tables
    assert [note.details["name"].partition(".")[0] for note in marks.notes] == ["cut", "odd", "photo"]
    assert [(missed.question, missed.pupils) for missed in table.missed] == [
        (0, 24),
        (1, 18),
        (2, 12),
        (3, 6),
    ]
    assert [table.most_score - pupil.score for pupil in table.pupils] == [
        0,
        1,
        2,
        3,
        3,
    ] * 6  # the fourth is a guess
    assert main(["marks", str(tmp_path), "--format=csv"]) == 0
    printed = capsys.readouterr()
    rows = list(csv.reader(io.StringIO(printed.out)))
    assert (len(rows), rows[1][0], "photo.jpg" in printed.err) == (31, "'=1+1", True)
    assert main(["marks", str(tmp_path)]) == 0
    assert "Missed by 24 of 30" in capsys.readouterr().out


def test_a_teachers_own_lesson_decides_what_is_right(tmp_path):
    def lesson_with(answer):
        question = {"kind": "number", "text": "?", "answer": answer}
        return written(tmp_path / "a.perceptron-lesson", {"set_up": {"source": "and"}, "question": question})

    lesson = lesson_with("5")
    save_work(tmp_path / "b", Work.on(lesson).with_answer(lesson.page_keys[0], Answer(("4",))))
    assert mark_folder(tmp_path).tables[0].pupils[0].answers[0].mark is Mark.WRONG
    lesson_with("total")
    assert mark_folder(tmp_path).tables[0].pupils[0].answers[0].mark is Mark.RIGHT
    (tmp_path / "a.perceptron-lesson").unlink()
    assert "Put that lesson's file" in str(mark_folder(tmp_path).notes[0])
