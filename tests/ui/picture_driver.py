"""Draws on the pad, and reads the main view of pictures."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from perceptron_gui.ui.views.pixels.marks import AnswerMark, Words
from tests.handwriting import strokes_of
from tests.ui.driver import LEFT, PLAIN


def board_of(lab):
    return lab.find("The picture and the weights")


def words_on(board):
    return [mark.text for mark in board.marks if isinstance(mark, Words | AnswerMark)]


def spots_of(board, digit, seed=0):
    box = board.pad.tile.box
    strokes = strokes_of(digit, np.random.RandomState(seed), smallest=0.4)
    return [
        [(box.topLeft() + QPointF(*spot) * box.width()).toPoint() for spot in stroke] for stroke in strokes
    ]


def draw(lab, digit, seed=0):
    board = board_of(lab)
    for first, *others in spots_of(board, digit, seed):
        QTest.mousePress(board, LEFT, PLAIN, first)
        for spot in others:
            QTest.mouseMove(board, spot)
        QTest.mouseRelease(board, LEFT, PLAIN, others[-1])
    lab.settle()
