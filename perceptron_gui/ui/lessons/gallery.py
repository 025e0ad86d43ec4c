"""All lessons at a glance, the teacher's own among them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from perceptron_gui.analysis.plane import input_plane
from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.lesson_file import builtin_lessons, open_lesson
from perceptron_gui.files.questions.moment import Moment
from perceptron_gui.playback.background import Background
from perceptron_gui.playback.own_process import read
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.choosing import open_lesson_file, own_lesson_files
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.rich_text import RichText
from perceptron_gui.ui.lessons.summary import progress_words
from perceptron_gui.ui.views.pixels.cover import cover_tiles
from perceptron_gui.ui.views.plots.fit_overlays import paint_fit
from perceptron_gui.ui.views.plots.points_plot import EMPTY_SHEET, home_of
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    button,
    column,
    fill,
    holding,
    icon_button,
    label,
    row,
    scrolling,
)
from perceptron_gui.ui.widgets.dialogs import confirm
from perceptron_gui.ui.widgets.markers import draw_points
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import LARGE, SMALL, colour, px

COVER_ITERATIONS = 3000
COVER_POINTS = 150


@dataclass(frozen=True)
class _Entry:
    lesson: Lesson
    path: Path | None = None


def _cover_of(lesson: Lesson, progress: Progress) -> Frame:
    """Its cover page, a good way into its run."""
    document = lesson.pages[min(lesson.cover, len(lesson.pages)) - 1].set_up()
    is_small = document.experiment.data.values.size <= 10 * COVER_POINTS
    moment = Moment.of(document, progress).after(COVER_ITERATIONS if is_small else 0)
    return Frame(moment.document, moment.runs, moment.document.position, moment.runs.length)


class Cover(Painted):
    is_picture = False  # it only adorns the lesson's title

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(px(128), px(128))
        self.frame: Frame | None = None

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), colour("window"))
        if (frame := self.frame) is None:
            return
        if (grid := frame.experiment.grid) is None:
            self._draw_points(painter, frame)
            return
        for tile in cover_tiles(frame, grid, QRectF(self.rect())):
            tile.paint(painter)

    def _draw_points(self, painter: QPainter, frame: Frame) -> None:
        experiment, plane = frame.experiment, input_plane(frame.experiment, frame.axes)
        painter.scale(0.6, 0.6)  # which makes the markers smaller too
        sketch = Sketch(
            painter, home_of(plane) if len(plane.x) else EMPTY_SHEET, self.width() / 0.6, self.height() / 0.6
        )
        scene, some = Scene(frame, plane, frame.weights), slice(None, None, len(plane.x) // COVER_POINTS + 1)
        if experiment.classifies:
            boundary = scene.boundary(sketch, scene.weights)
            boundary.fill(sketch)
            boundary.stroke(sketch, pen("ink", 2.5))
        else:
            paint_fit(sketch, scene, None)
        draw_points(
            sketch, plane.x[some], plane.y[some], experiment.true_classes[some], experiment.data.is_test[some]
        )


class LessonGallery(QDialog):
    def __init__(
        self,
        session: Session,
        guide: Guide,
        preferences: Preferences,
        save_teachers_page: Callable[[Lesson], None],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Lessons"))
        self._session, self._guide, self._save_teachers_page = session, guide, save_teachers_page
        self._preferences = preferences
        self.covers: dict[Lesson, Cover] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(px(10))
        self.setLayout(column(scrolling(holding(column(self._grid, STRETCH, margin=12)))))
        self.resize(QSize(px(980), px(660)).boundedTo(parent.size()))
        self._columns = 2 if self.width() >= px(860) else 1
        for lesson in builtin_lessons():
            self._add(_Entry(lesson))
        self._background = Background(self)
        self._background.start(partial(self._read, own_lesson_files(preferences)), self._take)
        self.finished.connect(self._background.shut_down)

    def _read(self, paths: list[Path], progress: Progress) -> list[tuple[_Entry, Frame]]:
        entries = [_Entry(lesson) for lesson in builtin_lessons()]
        for path in paths:
            with suppress(Problem):  # it has been moved or deleted
                entries.append(_Entry(read(open_lesson, path, progress, is_draft=True), path))
        covered = []
        for entry in entries:
            with suppress(Problem):
                covered.append((entry, _cover_of(entry.lesson, progress)))
        return covered

    def _take(self, covered: list[tuple[_Entry, Frame]]) -> None:
        for entry, frame in covered:
            if entry.lesson not in self.covers:
                self._add(entry)
            self.covers[entry.lesson].frame = frame
            self.covers[entry.lesson].update()

    def _add(self, entry: _Entry) -> None:
        lesson, place = entry.lesson, len(self.covers)
        title, done = lesson.words(lesson.title), progress_words(self._guide, lesson)
        self.covers[lesson], goal = Cover(), RichText()
        goal.set(lesson.words(lesson.goal))
        facts = [_("{minutes} min").format(minutes=lesson.minutes) if lesson.minutes else "", done]
        go = button(_("Go on") if done else _("Start"), partial(self._begin, entry), "bright")
        go.setAccessibleName(title)
        again = icon_button("reset", _("Start afresh"), partial(self._begin_afresh, entry))
        page = button(_("Teacher's page…"), partial(self._print, lesson), "quiet")
        for control in (again, page):  # every lesson has these two
            control.setAccessibleDescription(title)
        words = column(
            label(f"{place + 1}  {title}" if lesson.key else title, size=LARGE, bold=True),
            goal,
            label(
                "  ·  ".join(filter(None, [entry.path.name if entry.path else "", *facts])), "muted", SMALL
            ),
            STRETCH,
            row(go, again, STRETCH, page, gap=2),
            gap=3,
        )
        card = holding(row(self.covers[lesson], words, gap=12, margin=10))
        again.setVisible(bool(done))
        fill(card, "paper")
        self._grid.addWidget(card, *divmod(place, self._columns))
        self._grid.setColumnStretch(place % self._columns, 1)

    def _begin(self, entry: _Entry) -> None:
        self.accept()
        begin = (
            partial(open_lesson_file, self._guide, self._session, self._preferences, entry.path)
            if entry.path
            else partial(self._guide.begin, entry.lesson)
        )
        self._session.attempt(begin)

    def _begin_afresh(self, entry: _Entry) -> None:
        if confirm(self, _("Delete your answers to this lesson, and start afresh?")):
            self._session.attempt(partial(self._guide.forget_answers, entry.lesson))
            self._begin(entry)

    def _print(self, lesson: Lesson) -> None:
        self.accept()
        self._session.attempt(partial(self._save_teachers_page, lesson))
