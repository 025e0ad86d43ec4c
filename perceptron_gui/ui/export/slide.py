"""Pictures of the window, laid out afresh for a slide or a handout."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum, auto

from PySide6.QtCore import QCoreApplication, QEvent, QMargins, QSize, Qt, QVariantAnimation
from PySide6.QtWidgets import QBoxLayout, QComboBox, QGraphicsWidget, QScrollBar, QSizePolicy, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.teaching.status import counters
from perceptron_gui.ui.export.picture import MARGIN
from perceptron_gui.ui.views.descriptions import description_of
from perceptron_gui.ui.views.panels.status import title_of
from perceptron_gui.ui.views.plots.data_figure import DataFigure
from perceptron_gui.ui.views.plots.points_plot import PointsPlot
from perceptron_gui.ui.views.plots.sums_plot import SumsPlot
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.controls import STRETCH, column, holding, row
from perceptron_gui.ui.widgets.figure import Figure, pictures_in
from perceptron_gui.ui.widgets.legend import Legend
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, look, on_paper

WHOLE_SLIDE = QSize(1920, 1080)
SIDE_WIDTH = 380  # of the arithmetic and the neuron


class SlidePart(StrEnum):
    HEADLINE = auto()
    COUNTERS = auto()
    CAPTIONS = auto()
    LEGEND = auto()
    ITERATION = auto()  # the ring, and the line before the update
    CROSSES = auto()
    THEME = auto()  # the colours on screen, in place of white paper


_WORDS_OF_MARKS = {SlidePart.ITERATION: {Word.CURRENT, Word.UPDATE}, SlidePart.CROSSES: {Word.MISTAKE}}


@dataclass(frozen=True)
class Design:
    pictures: Sequence[QWidget]  # as they are on screen
    pixels: QSize
    text_scale: float  # on a whole slide, as against the screen
    parts: frozenset[SlidePart]


def _has_own_size(picture: QWidget) -> bool:
    stretches = picture.sizePolicy().verticalPolicy() is QSizePolicy.Policy.Expanding
    return not (stretches or isinstance(picture, Figure))


def _marked_plots(widget: QWidget) -> list[PointsPlot | SumsPlot]:
    return [*widget.findChildren(PointsPlot), *widget.findChildren(SumsPlot)]


def _copy_of(picture: QWidget, session: Session) -> QWidget:
    """It follows the same session, so it shows the same moment."""
    if isinstance(picture, DataFigure):
        figure = DataFigure(session, QWidget(visible=False))
        figure.plot.shows_crosses = picture.plot.shows_crosses  # a lesson's question may withhold them
        return figure
    copy = type(picture)(session)  # type: ignore[arg-type]
    if isinstance(copy, Figure):
        copy.take_view_of(picture)
    return copy


class Slide(QWidget):
    def __init__(self, session: Session, design: Design, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAccessibleName(", ".join(picture.accessibleName() for picture in design.pictures))
        frame, self._design = session.frame, design
        self._copies = [_copy_of(picture, session) for picture in design.pictures]
        self._headline, self._counters = Text(HEADLINE, bold=True), Text(BODY, role="muted")
        self._headline.set(title_of(frame))
        self._counters.set(counters(frame.step, frame.done))
        self._lay_out()
        self.show()
        for figure in self.findChildren(Figure):
            if figure.controls is not None:
                figure.controls.hide()
        self.offered = frozenset(self._parts_in_use())
        self._leave_out(frozenset(SlidePart) - design.parts)
        self._fit()
        for picture, copy in zip(design.pictures, self._copies, strict=True):
            for plot, same in zip(picture.findChildren(Canvas), copy.findChildren(Canvas), strict=False):
                same.show_zoom(None if plot.is_at_home else plot.mapping.window)
        for animation in self.findChildren(QVariantAnimation):
            animation.stop()
        self.setAccessibleDescription("\n".join(description_of(each, frame) for each in pictures_in(self)))

    def _lay_out(self) -> None:
        """Side by side, or under one another in an upright format."""
        pictures = row(gap=16)
        if self._design.pixels.width() <= self._design.pixels.height():
            pictures.setDirection(QBoxLayout.Direction.TopToBottom)
        small = list(filter(_has_own_size, self._copies))
        for copy in self._copies:
            if copy not in small:
                copy.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
                pictures.addWidget(copy, 1)
        if small:
            side = holding(column(STRETCH, *small, STRETCH))
            side.setFixedWidth(SIDE_WIDTH)
            pictures.addWidget(side, 0, Qt.AlignmentFlag.AlignHCenter)
        layout = column(self._headline, self._counters, gap=2)
        layout.addLayout(pictures, 1)
        self.setLayout(layout)
        self.resize(self._usual_page.shrunkBy(QMargins() + MARGIN))

    @property
    def _usual_page(self) -> QSize:
        """More pixels make it sharper, and change nothing else."""
        on_a_slide = self._design.pixels.scaled(WHOLE_SLIDE, Qt.AspectRatioMode.KeepAspectRatio)
        return on_a_slide / self._design.text_scale

    @property
    def _captions(self) -> list[Text]:
        return [text for copy in self._copies for text in copy.findChildren(Text) if text.isVisible()]

    def _parts_in_use(self) -> Iterator[SlidePart]:
        yield from (SlidePart.HEADLINE, SlidePart.COUNTERS)
        if any(text.text for text in self._captions):
            yield SlidePart.CAPTIONS
        if keys := [key for legend in self.findChildren(Legend) for key in legend.keys]:
            yield SlidePart.LEGEND
        if _marked_plots(self):
            yield from (
                part for part, words in _WORDS_OF_MARKS.items() if any(key.word in words for key in keys)
            )

    def _leave_out(self, parts: frozenset[SlidePart]) -> None:
        self._headline.setHidden(SlidePart.HEADLINE in parts)
        self._counters.setHidden(SlidePart.COUNTERS in parts)
        for text in self._captions:
            if SlidePart.CAPTIONS in parts:
                text.set("")  # its figure may show it again as it lays itself out
            text.setHidden(not text.text)
        for control in (*self.findChildren(QComboBox), *self.findChildren(QScrollBar)):
            control.hide()
        marks = parts & self.offered
        for plot in _marked_plots(self):
            plot.shows_iteration &= SlidePart.ITERATION not in marks
            plot.shows_crosses &= SlidePart.CROSSES not in marks
        for copy in self._copies:
            words = {word for part in marks for word in _WORDS_OF_MARKS.get(part, ())}
            words = words if _marked_plots(copy) else set()
            for legend in copy.findChildren(Legend):
                legend.set(
                    [key for key in legend.keys if key.word not in words and SlidePart.LEGEND not in parts]
                )

    def _apply_layouts(self) -> None:
        """Only its own, since the window must not be laid out at the slide's size of text."""
        scenes = (plot.view.scene() for plot in self.findChildren(Canvas))
        items = [item for scene in scenes for item in scene.items() if isinstance(item, QGraphicsWidget)]
        for _round in range(4):
            for part in (*self.findChildren(QWidget), self, *items):
                QCoreApplication.sendPostedEvents(part, QEvent.Type.LayoutRequest)

    def _fit(self) -> None:
        """The page grows to hold what does not stretch. If nothing stretches, it also shrinks to that."""
        self._apply_layouts()
        margins = QMargins() + MARGIN
        needed = self.minimumSizeHint().grownBy(margins)
        if not all(map(_has_own_size, self._design.pictures)):
            needed = needed.expandedTo(self._usual_page)
        page = self._design.pixels.scaled(needed, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        self.resize(page.shrunkBy(margins))
        self._apply_layouts()


@contextmanager
def slide_of(session: Session, design: Design, parent: QWidget) -> Iterator[Slide]:
    """At the plain size of text, whatever the screen shows. It must be painted before the block ends."""
    palette = look.palette
    with on_paper():
        if SlidePart.THEME in design.parts:
            look.palette = palette
        slide = Slide(session, design, parent)
        try:
            yield slide
        finally:
            slide.hide()
            slide.deleteLater()
