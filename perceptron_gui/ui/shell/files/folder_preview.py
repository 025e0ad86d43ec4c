"""Shows a folder of pictures as the model would get them, and lets the user choose the grid."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from perceptron_gui.base.language import _, grouped, say
from perceptron_gui.files.picture_folder import PictureFolder
from perceptron_gui.files.tables import Reading
from perceptron_gui.playback.background import Background
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.shell.files.preview_views import ReadingPictures
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    DropDown,
    button,
    check_box,
    column,
    holding,
    label,
    row,
    scrolling,
)
from perceptron_gui.ui.widgets.theme import SMALL, px

SIDES = (3, 5, 8, 12, 16, 20, 24, 28, 32)


class FolderPreview(QDialog):
    def __init__(self, folder: PictureFolder, take: Callable[[Reading], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Open {name}").format(name=folder.name))
        self._folder, self._take, self._grid = folder, take, folder.usual_grid
        self.reading: Reading | None = None
        self._background = Background(self)
        self.finished.connect(self._background.shut_down)
        usual = self._grid.width, self._grid.height
        self.sizes = DropDown(
            _("Pixels"),
            lambda size: self._choose(width=size[0], height=size[1]),
            ((size, "{} × {}".format(*size)) for size in sorted({usual, *zip(SIDES, SIDES, strict=True)})),
        )
        self.sizes.select(usual)
        self.centres = check_box(_("Crop and centre"), lambda is_on: self._choose(centres=is_on))
        self.centres.setChecked(self._grid.centres)
        hint = label(_("For drawings on an even ground, not for photographs."), "muted", SMALL)
        settings = holding(column(titled(self.sizes), self.centres, hint, STRETCH, gap=8))
        settings.setFixedWidth(px(210))
        self.pictures = ReadingPictures()
        summary = _("Pictures: {pictures}. Classes: {classes}.").format(
            pictures=grouped(len(folder.scans)), classes=grouped(len(folder.classes))
        )
        self.message = label("\n".join(map(say, folder.notes)), "warning")
        messages = scrolling(holding(column(label(summary, bold=True), self.message, STRETCH, gap=2)))
        messages.setFixedHeight(px(92))
        self.open_button = button(_("Open"), self._open, "loud")
        self.open_button.setDefault(True)
        buttons = row(messages, button(_("Cancel"), self.reject), self.open_button)
        self.setLayout(column(row(settings, self.pictures, gap=12), buttons, margin=12))
        self.resize(QSize(px(860), px(560)).boundedTo(self.screen().availableSize()))
        self._choose()

    def _choose(self, **changes: Any) -> None:
        self._grid = replace(self._grid, **changes)
        self.open_button.setEnabled(False)
        self._background.start(partial(self._folder.reading, self._grid), self._show)

    def _show(self, reading: Reading) -> None:
        self.reading = reading
        self.pictures.show_data(reading.data)
        self.open_button.setEnabled(True)

    def _open(self) -> None:
        if self.reading is not None:
            self._take(self.reading)
            self.accept()
