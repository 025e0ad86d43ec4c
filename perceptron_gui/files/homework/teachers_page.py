"""A lesson for its teacher: the goal, what is assumed, the timing, the answers and the common mistakes."""

from collections.abc import Iterator
from html import escape

from perceptron_gui.base.language import _
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.files.lesson import Bookmark, Kind, Lesson
from perceptron_gui.files.questions.marking import Marker, attempt_of
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.notation.numerals import numeral
from perceptron_gui.teaching.markup import as_html


def teachers_page(lesson: Lesson, progress: Progress = unwatched) -> str:
    """As HTML."""
    head = [
        (_("Goal"), lesson.words(lesson.goal)),
        (_("What is assumed"), lesson.words(lesson.assumes)),
        (_("Minutes"), str(lesson.minutes or "")),
    ]
    rows = [
        "<tr><th>{}</th><th>{}</th><th>{}</th></tr>".format(
            _("Pages"), _("Minutes"), _("Answers and common mistakes")
        )
    ]
    for number, page in enumerate(lesson.pages):
        progress(number / len(lesson.pages))
        lines = "\n".join(filter(None, _lines(Situation(Bookmark(lesson, number), None, progress))))
        rows.append(
            f'<tr><td width="20%"><b>{number + 1}. {escape(lesson.words(page.title))}</b></td>'
            f'<td align="center">{numeral(page.minutes) if page.minutes else ""}</td><td>{as_html(lines)}</td></tr>'
        )
    return (
        f"<h2>{escape(lesson.words(lesson.title))}</h2>"
        + as_html("\n".join(_titled(title, text) for title, text in head if text))
        + '<br><table width="100%" border="1" cellpadding="3" style="border-collapse: collapse">'
        + f"{''.join(rows)}</table><br>{as_html(lesson.words(lesson.summary))}"
    )


def _titled(title: str, text: str) -> str:
    return _("{title}: {text}").format(title=f"**{title}**", text=text)


def _lines(situation: Situation) -> Iterator[str]:
    page, question = situation.page, situation.page.question
    if page.task is not None:
        yield _titled(_("Task"), situation.words(page.task.text))
    if question is not None:
        marker = Marker(situation, question)
        yield _titled(_("Question"), situation.words(question.text))
        yield _titled(_("Answer"), marker.right_words or situation.words(page.explanation))
        for number, choice in enumerate(question.choices if question.kind is Kind.CHOICE else (), start=1):
            if choice.reply and attempt_of(number) not in marker.right_attempts:
                yield f"- {situation.words(choice.text)} → {situation.words(choice.reply)}"
        for reply in question.replies:
            is_number = question.kind is Kind.NUMBER and "answer" not in reply.when
            slip = situation.words(f"{{{reply.when}}}") if is_number else ""
            if slip != marker.right_words:  # in this notation it is no mistake
                yield f"- {slip}{' → ' * is_number}{situation.words(reply.text)}"
    yield situation.words(page.note)
