"""Asks which pictures to save or copy, how large and with what, and shows the result."""

from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from perceptron_gui.base.language import N_, _, say
from perceptron_gui.base.parsing import whole_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.playback.player import Player
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.export.exporter import Exporter
from perceptron_gui.ui.export.picture import image_of
from perceptron_gui.ui.export.slide import WHOLE_SLIDE, Design, SlidePart, slide_of
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    DropDown,
    NumberField,
    button,
    check_box,
    column,
    holding,
    label,
    row,
    scrolling,
    set_tone,
)
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.theme import PALETTES, SMALL, colour, look, px

SIZES = {
    N_("Whole slide, 16:9"): WHOLE_SLIDE,
    N_("Whole slide, 4:3"): QSize(1440, 1080),
    N_("Half a slide"): QSize(960, 1080),
    N_("Square"): QSize(1080, 1080),
}
TEXT_SIZES = {N_("small, for paper"): 1.6, N_("medium"): 2.2, N_("large, for the back row"): 2.9}
FORMATS = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}
PARTS = {
    SlidePart.HEADLINE: N_("Headline"),
    SlidePart.COUNTERS: N_("Epoch and iteration"),
    SlidePart.CAPTIONS: N_("Equation and captions"),
    SlidePart.LEGEND: N_("Legend"),
    SlidePart.ITERATION: N_("Marks of this iteration"),
    SlidePart.CROSSES: N_("Crosses on wrong points"),
    SlidePart.THEME: N_("The theme's colours"),
}
USUAL_PARTS = (SlidePart.CAPTIONS, SlidePart.LEGEND, SlidePart.CROSSES)
LEAST_PIXELS, MOST_PIXELS = 200, 4096
LONGEST_SHAPE = 4  # one side as a multiple of the other


class SlidePreview(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Preview"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(160), px(120))
        self.image = QImage()

    def draw(self, painter: QPainter) -> None:
        place = QRect()
        place.setSize(self.image.size().scaled(self.size() - QSize(4, 4), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(self.rect().center())
        painter.fillRect(place.adjusted(-1, -1, 1, 1), colour("rule"))
        sharp = place.size() * self.devicePixelRatio()
        painter.drawImage(place, self.image.scaled(sharp, mode=Qt.TransformationMode.SmoothTransformation))


def _checked_size(width: str, height: str) -> QSize:
    sides = whole_number(width), whole_number(height)
    if not LEAST_PIXELS <= min(sides) <= max(sides) <= min(MOST_PIXELS, LONGEST_SHAPE * min(sides)):
        raise Problem(
            "Each side must have {least} to {most} pixels, and be at most {times} times the other.",
            least=LEAST_PIXELS,
            most=MOST_PIXELS,
            times=LONGEST_SHAPE,
        )
    return QSize(*sides)


class SlideDialog(QDialog):
    """It remembers its choices, so that the figures of one talk look alike."""

    def __init__(self, session: Session, exporter: Exporter, preferences: Preferences, parent: QWidget):
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Figure for slides"))
        session.move(Player.pause)
        self._session, self._exporter, self._preferences = session, exporter, preferences
        self._pictures = [
            (each.accessibleName(), check_box(each.accessibleName(), self._renew))
            for each in exporter.pictures()
        ]
        self._parts = {part: check_box(_(title), self._renew) for part, title in PARTS.items()}
        self._shape = DropDown(_("Size"), self._take_size, ((size, _(name)) for name, size in SIZES.items()))
        self._shape.setPlaceholderText(_("Your own"))
        self._width, self._height = (
            NumberField(name, self._renew) for name in (_("Width in pixels"), _("Height in pixels"))
        )
        self._text = DropDown(
            _("Size of the text"), self._renew, ((scale, _(name)) for name, scale in TEXT_SIZES.items())
        )
        self._format = DropDown(_("File format"), self._renew, FORMATS.items())
        self.preview, self._message = SlidePreview(), label(size=SMALL)
        self._outputs = button(_("Copy"), self._copy), button(_("Save as…"), self._save, "loud")
        self._lay_out()
        self.resize(QSize(px(980), px(640)).boundedTo(parent.screen().availableSize() * 0.94))
        self._recall()
        self._renew()

    def _lay_out(self) -> None:
        choices = column(
            titled(holding(column(*(box for _name, box in self._pictures), gap=3)), _("Pictures")),
            titled(self._shape),
            row(titled(self._width), titled(self._height)),
            titled(self._text),
            titled(holding(column(*self._parts.values(), gap=3)), _("Include")),
            titled(self._format),
            STRETCH,
            gap=10,
        )
        side = scrolling(holding(choices))
        side.setFixedWidth(max(px(230), choices.minimumSize().width() + px(12)))
        foot = row(self._message, button(_("Cancel"), self.reject), *self._outputs)
        foot.setStretch(0, 1)
        self.setLayout(column(row(side, self.preview, gap=14), foot, gap=10, margin=14))

    def _recall(self) -> None:
        earlier = self._preferences.get("figure", " ".join(["1920 1080 2.2 .png", *USUAL_PARTS])).split()
        width, height, text, ending, *parts = [*earlier, "", "", "", ""]
        self._width.show_text(width)
        self._height.show_text(height)
        self._text.select(next((scale for scale in TEXT_SIZES.values() if str(scale) == text), 2.2))
        self._format.select(ending if ending in FORMATS else ".png")
        self._pictures[0][1].setChecked(True)
        for part, box in self._parts.items():
            box.setChecked(part in parts)

    def _remember(self, design: Design) -> None:
        choices = design.pixels.width(), design.pixels.height(), design.text_scale, self._ending
        self._preferences.set("figure", " ".join(map(str, [*choices, *sorted(design.parts)])))

    @property
    def _ending(self) -> str:
        return str(self._format.values[self._format.currentIndex()])

    def _take_size(self, size: QSize) -> None:
        self._width.show_number(size.width())
        self._height.show_number(size.height())
        self._renew()

    def _chosen(self) -> Design:
        """Pictures go by their names, as the window may have been rebuilt meanwhile."""
        shown = {each.accessibleName(): each for each in reversed(self._exporter.pictures())}
        pictures = [shown[name] for name, box in self._pictures if box.isChecked() and name in shown]
        if not pictures:
            raise Problem("Tick at least one picture.")
        return Design(
            pictures,
            _checked_size(self._width.text(), self._height.text()),
            self._text.values[self._text.currentIndex()],
            frozenset(part for part, box in self._parts.items() if box.isChecked()),
        )

    def _renew(self, _changed: object = None) -> None:
        try:
            design = self._chosen()
        except Problem as problem:
            self._tell(say(problem), is_ready=False)
            return
        self._shape.select(design.pixels)
        themed = set() if look.palette is PALETTES["light"] else {SlidePart.THEME}
        with slide_of(self._session, design, self) as slide:
            self.preview.image = image_of(slide, design.pixels)
            self.preview.setAccessibleDescription(slide.accessibleDescription())
        for part, box in self._parts.items():
            box.setVisible(part in slide.offered | themed)
        self.preview.update()
        is_vector = self._ending != ".png"
        self._tell(_("SVG and PDF stay sharp at any size, and their text stays text.") * is_vector, True)

    def _tell(self, text: str, is_ready: bool) -> None:
        self._message.setText(text)
        set_tone(self._message, "muted" if is_ready else "warning")
        for output in self._outputs:
            output.setEnabled(is_ready)

    def _copy(self) -> None:
        if self._outputs[0].isEnabled():  # taking the typed size may just have disabled it
            self._remember(self._chosen())
            self._exporter.copy_image(self.preview.image)
            self.accept()

    def _save(self) -> None:
        if self._outputs[1].isEnabled():
            kinds = {self._ending: FORMATS[self._ending]} | FORMATS
            self._exporter.ask(_("Save a picture"), kinds, self._write)

    def _write(self, path: Path) -> None:
        design = self._chosen()
        self._remember(design)
        with slide_of(self._session, design, self) as slide:
            self._exporter.picture(slide, path, design.pixels)
        self.accept()
