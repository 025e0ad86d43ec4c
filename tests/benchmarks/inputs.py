"""Pictures and hand-ins of any number."""

from dataclasses import replace

import numpy as np

from perceptron_gui.files.homework.work import HAND_IN_ENDING, Work, save_work
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.files.questions.marking import Answer, Marker
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.files.sources import builtin_document


def large_digits(count):
    """(count, 784) shades from 0 to 255, and their digits: the built-in ones, enlarged and roughened."""
    data, random = builtin_document("digits").experiment.data, np.random.RandomState(0)
    enlarged = np.kron(data.values[:count].reshape(-1, 14, 14), np.ones((2, 2)))
    shades = np.rint(255 * enlarged * random.uniform(0.3, 1, enlarged.shape))
    return shades.reshape(count, -1), data.labels[:count]


def write_pixel_table(path, count):
    shades, digits = large_digits(count)
    header = ",".join(["label", *(f"pixel{at}" for at in range(shades.shape[1]))])
    np.savetxt(path, np.column_stack([digits, shades]), "%d", ",", header=header, comments="")
    return path


def write_named_table(path, rows, inputs=2, classes=2):
    """In natural units, with names and a column of groups. The classes overlap."""
    random = np.random.RandomState(1)
    labels = random.permutation(rows) % classes
    x = 150 + 10 * (random.randn(classes, inputs)[labels] + random.randn(rows, inputs))
    lines = (
        f"pupil {row},{','.join(map(str, cells))},{'fm'[row % 2]},kind {label}\n"
        for row, (cells, label) in enumerate(zip(x.round(1).tolist(), labels, strict=True))
    )
    headings = ["name", *(f"measure {chr(97 + at % 26)}{at}" for at in range(inputs)), "sex", "class"]
    path.write_text(",".join(headings) + "\n" + "".join(lines), encoding="utf-8")
    return path


def write_hand_ins(folder, count):
    """Each pupil has answered two questions in three."""
    lesson, random = builtin_lessons()[0], np.random.RandomState(0)
    right = {
        bookmark.key: Answer(tuple(Marker(Situation(bookmark), question).right_attempts[:1]))
        for bookmark, question in lesson.questions
    }
    folder.mkdir()
    for pupil in range(count):
        answers = {key: answer for key, answer in right.items() if random.rand() < 2 / 3}
        work = replace(Work.on(lesson), pupil=f"Pupil {pupil}", answers=answers)
        save_work(folder / f"{pupil}{HAND_IN_ENDING}", work)
    return folder
