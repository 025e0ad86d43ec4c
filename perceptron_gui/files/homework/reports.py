"""The class table as text, CSV and JSON."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TextIO

from perceptron_gui.base.language import N_, _
from perceptron_gui.files.homework.class_table import ClassTable, one_line
from perceptron_gui.files.questions.marking import Mark
from perceptron_gui.files.spreadsheet import plain_text
from perceptron_gui.files.table_export import Sheet, SheetRow

MOST_MISSED = 5
MARKS = {
    Mark.RIGHT: ("✓", N_("right")),
    Mark.RIGHT_LATER: ("(✓)", N_("right at a later attempt")),
    Mark.WRONG: ("×", N_("wrong")),
    Mark.SHOWN: ("?", N_("asked for the answer")),
    Mark.WRITTEN: ("¶", N_("in words")),
    Mark.UNANSWERED: ("·", N_("not answered")),
}


def legend() -> str:
    return "    ".join(f"{sign} {_(meaning)}" for sign, meaning in MARKS.values())


def title_of(table: ClassTable) -> str:
    return one_line(table.lesson.words(table.lesson.title))


def missed_lines(table: ClassTable) -> Iterator[str]:
    words = _("{question}  Missed by {pupils} of {total}. Most often: {answer} ({count})")
    for missed in table.missed[:MOST_MISSED]:
        yield words.format(
            question=f"{missed.question + 1}. {table.questions[missed.question]}",
            pupils=missed.pupils,
            total=len(table.pupils),
            answer=missed.commonest,
            count=missed.gave_it,
        )


def marks_sheet(tables: Sequence[ClassTable]) -> Sheet:
    """A row for each hand-in, and two columns for each question: its mark, and the attempts."""
    headings = [_("name"), _("file"), _("Lesson"), _("score"), _("out of")]
    for number in range(1, max((len(table.questions) for table in tables), default=0) + 1):
        headings += [_("mark {number}").format(number=number), _("answer {number}").format(number=number)]
    rows: list[SheetRow] = []
    for table in tables:
        for pupil in table.pupils:
            cells = [
                cell for each in pupil.answers for cell in (_(MARKS[each.mark][1]), " | ".join(each.attempts))
            ]
            row: SheetRow = [pupil.name, pupil.file, title_of(table), pupil.score, table.most_score, *cells]
            rows.append([*row, *[""] * (len(headings) - len(row))])
    return Sheet(headings, rows, len(rows))


def write_text(tables: Sequence[ClassTable], out: TextIO) -> None:
    for table in tables:
        print(title_of(table), end="\n\n", file=out)
        numbers = "".join(f"{number:^4}" for number in range(1, len(table.questions) + 1))
        print(f"{numbers}{_('score'):>7}  {_('name')}", file=out)
        for pupil in table.pupils:  # names come last, as their letters differ in width
            signs = "".join(f"{MARKS[each.mark][0]:^4}" for each in pupil.answers)
            print(f"{signs}{f'{pupil.score}/{table.most_score}':>7}  {pupil.name}", file=out)
        print("", legend(), "", *missed_lines(table), "", sep="\n", file=out)


def write_csv(tables: Sequence[ClassTable], out: TextIO) -> None:
    sheet = marks_sheet(tables)
    rows = ([plain_text(str(cell)) for cell in row] for row in (sheet.headings, *sheet.rows))
    csv.writer(out, lineterminator="\n").writerows(rows)


def write_json(tables: Sequence[ClassTable], out: TextIO) -> None:
    content = [
        {
            "lesson": title_of(table),
            "questions": table.questions,
            "out_of": table.most_score,
            "pupils": list(map(asdict, table.pupils)),
        }
        for table in tables
    ]
    print(json.dumps(content, ensure_ascii=False, indent=1), file=out)


FORMATS = {"text": write_text, "csv": write_csv, "json": write_json}
