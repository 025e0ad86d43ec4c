"""The window's ways out: pictures, the animation and the tables."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.spreadsheet import CsvMarks, length_warning
from perceptron_gui.files.table_export import Sheet, iterations_sheet, points_sheet, write_sheet
from perceptron_gui.playback.player import Player
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.export.offscreen import OffscreenView, frames_of, save_animation
from perceptron_gui.ui.export.picture import image_of, paint_picture, write_picture
from perceptron_gui.ui.widgets.dialogs import ask_to_save, confirm
from perceptron_gui.ui.widgets.figure import Figure, figure_around, pictures_in
from perceptron_gui.ui.widgets.painted import Painted


def spreadsheet_marks() -> CsvMarks:
    """A spreadsheet goes by the system's settings, whatever language this program is in."""
    system = QLocale.system()
    if system.decimalPoint() == ",":
        return CsvMarks(",", ";")
    is_swiss = system.territory() in (QLocale.Country.Switzerland, QLocale.Country.Liechtenstein)
    return CsvMarks(".", ";" if is_swiss else ",")


class Exporter(QObject):
    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._preferences, self._window = session, preferences, window

    def pictures(self) -> list[QWidget]:
        """All that are on screen, the main one first."""
        figures = (each for each in self._window.findChildren(Figure) if each.window() is self._window)
        loose = (each for each in pictures_in(self._window) if figure_around(each) is None)
        shown = [
            *(figure for figure in figures if figure.isVisible()),
            *(each for each in loose if not isinstance(each.parentWidget(), Painted)),
        ]
        return sorted(
            shown, key=lambda widget: -widget.width() * widget.height() * isinstance(widget, Figure)
        )

    def main_picture(self) -> QWidget:
        if not (pictures := self.pictures()):
            raise Problem("No picture is on screen. Press Esc to bring the pictures back.")
        return pictures[0]

    def copy_main_picture(self) -> None:
        self.copy_image(image_of(self.main_picture()))

    def copy_image(self, image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        self._session.notify(Notice(_("The picture is on the clipboard."), "good"))

    def ask(
        self,
        title: str,
        kinds: dict[str, str],
        write: Callable[[Path], object],
        ending: str = "",
        name: str = "",
    ) -> None:
        """`ending` keeps a table's name apart from that of the table that it came from."""
        self._session.move(Player.pause)
        path = ask_to_save(
            self._window,
            self._preferences,
            title,
            name or self._session.saves.name_of(self._session.document) + ending,
            kinds,
        )
        if path is not None:
            write(path)

    def ask_for_animation(self) -> None:
        if self._session.frame.length == 0:
            raise Problem("There is no run to show yet. Press Run or Finish first.")
        self.ask(_("Save the run as an animation"), {".gif": "GIF"}, self.animation)

    def ask_for_iterations(self) -> None:
        self._session.move(Player.pause)
        warning = length_warning(self._session.frame.length)
        if warning and not confirm(self._window, warning + "\n\n" + _("Save it anyway?")):
            return
        self.ask(
            _("Save the table of iterations"),
            {".csv": "CSV", ".tex": "LaTeX", ".md": "Markdown"},
            self.iterations,
            "-iterations",
        )

    def ask_for_points(self) -> None:
        self.ask(_("Save the points with their predictions"), {".csv": "CSV"}, self.points, "-predictions")

    def ask_for_answers(self, sheet: Callable[[], Sheet], *notes: str) -> None:
        self.ask(
            _("Save the answers"), {".csv": "CSV"}, lambda path: self._sheet(path, sheet, notes), "-answers"
        )

    def picture(self, picture: QWidget, path: Path, pixels: QSize | None = None) -> None:
        painted = paint_picture(picture, path, pixels)
        self.write(path, lambda progress: write_picture(path, painted))

    def animation(self, path: Path) -> None:
        frame, background = self._session.frame, self._session.background
        view = OffscreenView(frame, self._window)

        def job(progress: Progress) -> None:
            positions = frames_of(frame.run, frame.length)
            save_animation(
                path, positions, lambda at: background.in_window(partial(view.still, at)), progress
            )

        self.write(path, job)
        background.ended.connect(view.deleteLater)

    def iterations(self, path: Path) -> None:
        frame = self._session.frame
        self._sheet(path, lambda: iterations_sheet(frame.run, min(frame.length, len(frame.run))))

    def points(self, path: Path) -> None:
        frame = self._session.frame
        self._sheet(path, partial(points_sheet, frame.model, frame.kept))

    def _sheet(self, path: Path, sheet: Callable[[], Sheet], notes: Sequence[str] = ()) -> None:
        marks = spreadsheet_marks()
        self.write(path, lambda progress: write_sheet(path, sheet(), marks, progress), notes=notes)

    def write(
        self, path: Path, job: Callable[[Progress], None], *also: Path, notes: Sequence[str] = ()
    ) -> None:
        self._session.work(
            _("Writing {name}…").format(name=path.name),
            job,
            lambda _nothing: self._confirm([path, *also], notes),
            is_output=True,
        )

    def _confirm(self, paths: Sequence[Path], notes: Sequence[str]) -> None:
        saved = (_("Saved as {path}").format(path=path) for path in paths)
        self._session.notify(Notice("\n".join([*saved, *notes]), "warning" if notes else "good"))
