"""The files of homework: a pupil's hand-in, the marks of a class, and the teacher's page."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import unwatched
from perceptron_gui.files.formats.hand_in import LONGEST_NAME
from perceptron_gui.files.homework.class_table import ClassTable, Marks, mark_folder, one_line
from perceptron_gui.files.homework.reports import marks_sheet, title_of
from perceptron_gui.files.homework.teachers_page import teachers_page
from perceptron_gui.files.homework.work import HAND_IN_ENDING, save_work
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.safe_write import replacing
from perceptron_gui.files.table_export import write_sheet
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.export.exporter import spreadsheet_marks
from perceptron_gui.ui.lessons.choosing import own_lesson_files
from perceptron_gui.ui.lessons.class_dialog import ClassDialog
from perceptron_gui.ui.lessons.gallery import LessonGallery
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.widgets.dialogs import ask_to_save

MARGIN_MM, POINTS = 14, 8.5


class Homework:
    def __init__(self, session: Session, guide: Guide, preferences: Preferences, window: QWidget) -> None:
        self._session, self._guide, self._preferences, self._window = session, guide, preferences, window

    def open_gallery(self) -> None:
        LessonGallery(
            self._session, self._guide, self._preferences, self.save_teachers_page, self._window
        ).open()

    def _say_saved(self, path: Path) -> None:
        self._session.notify(Notice(_("Saved as {path}").format(path=path), "good"))

    def hand_in(self) -> None:
        if (bookmark := self._session.frame.bookmark) is None:
            raise Problem("Open a lesson in the main window first.")
        lesson = bookmark.lesson
        work = self._guide.progress.work_on(lesson).of(lesson)
        done = _("Questions answered: {count} of {total}").format(
            count=work.answered(lesson), total=len(lesson.questions)
        )
        name, is_given = QInputDialog.getText(
            self._window, _("Hand in…").rstrip("…"), done + "\n\n" + _("Your name")
        )
        if not is_given:
            return
        if not (name := one_line(name)[:LONGEST_NAME]):
            raise Problem("Nothing was handed in, as the name was empty.")
        suggestion, kinds = f"{name} - {lesson.words(lesson.title)[:60]}", {HAND_IN_ENDING: _("Answers")}
        if (
            path := ask_to_save(self._window, self._preferences, _("Save as"), suggestion, kinds)
        ) is not None:
            save_work(path, replace(work, pupil=name))
            self._say_saved(path)

    def ask_for_folder(self) -> None:
        title = _("Mark a folder of hand-ins…").rstrip("…")
        if name := QFileDialog.getExistingDirectory(self._window, title, self._preferences.get("folder")):
            self.mark(Path(name))

    def mark(self, folder: Path) -> None:
        def show(marks: Marks) -> None:
            if marks.tables:
                ClassDialog(marks, self._save_marks, self._window).show()
            else:
                nothing = Problem("No hand-in in “{path}” could be marked.", path=str(folder))
                self._session.notify(Notice("\n".join(map(say, [nothing, *marks.notes[:5]]))))

        job = partial(mark_folder, folder, (), own_lesson_files(self._preferences))
        self._session.work(_("Reading {name}…").format(name=folder.name), job, show)

    def _save_marks(self, dialog: QWidget, table: ClassTable) -> None:
        name = f"{title_of(table)} - {_('Marks')}"
        if (path := ask_to_save(dialog, self._preferences, _("Save as"), name, {".csv": "CSV"})) is not None:

            def write() -> None:
                write_sheet(path, marks_sheet([table]), spreadsheet_marks(), unwatched)
                self._say_saved(path)

            self._session.attempt(write)

    def save_teachers_page(self, lesson: Lesson) -> None:
        name = " - ".join([lesson.words(lesson.title), _("Teacher's page…").rstrip("…")])
        if (
            path := ask_to_save(self._window, self._preferences, _("Save as"), name, {".pdf": "PDF"})
        ) is None:
            return

        def write(html: str) -> None:
            with replacing(path) as file:
                file.write(_as_pdf(html, lesson.words(lesson.title)))
            self._say_saved(path)

        self._session.work(
            _("Working out the change…"), partial(teachers_page, lesson), write, is_output=True
        )


def _as_pdf(html: str, title: str) -> bytes:
    buffer, document, letters = QBuffer(), QTextDocument(), QFont("Inter")
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(*[MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    writer.setTitle(title)
    letters.setPointSizeF(POINTS)
    document.setDefaultFont(letters)
    document.setUseDesignMetrics(True)
    document.documentLayout().setPaintDevice(writer)
    document.setHtml(html)
    document.setPageSize(writer.pageLayout().paintRectPixels(96).size().toSizeF())
    document.print_(writer)
    return bytes(buffer.data().data())
