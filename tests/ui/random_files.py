"""A random user's own files, and their answers to the dialogs that would hold a test up."""

from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QMessageBox

from perceptron_gui.base.language import _
from tests.experiments import SURVEY
from tests.handwriting import write_folder

WORDS = [
    "",
    "Ada",
    "i",
    "Žofie <b>",
    "a\nb\nc",
    "猫\n犬",
    "wrong = 0",
    "{end(w1)}",
    "{",
    "$w_1^2$ **a**",
    "1/0",
]
TABLES = {
    "survey": SURVEY,
    "three classes": "name;mass;length;sex;kind\n"
    + "".join(
        f"no. {n};{3000 + 700 * (n % 3) + 37 * n};{40 + n * 7 % 11},5;{'fm'[n % 2]};{'abc'[n % 3]}\n"
        for n in range(30)
    ),
    "numbers": "year,price\n" + "".join(f"{2000 + n},{150 + 3.5 * n + n * n % 7}\n" for n in range(20)),
    "pixels": ",".join(["label", *(f"pixel{n}" for n in range(25))])
    + "".join(
        f"\n{n % 3}," + ",".join(str(255 * (at % (n % 3 + 2) == 0 or at == n)) for at in range(25))
        for n in range(12)
    ),
}


class OwnFiles:
    def __init__(self, folder, random, monkeypatch):
        self.folder, self.random = folder / "own", random
        self.hand_ins = self.folder / "hand-ins"
        self.hand_ins.mkdir(parents=True)
        self.tables = [self.folder / f"{name}.csv" for name in TABLES]
        for path, text in zip(self.tables, TABLES.values(), strict=True):
            path.write_text(text, encoding="utf-8")
        self.pictures = write_folder(self.folder, (0, 1, 7), 3)
        self.last_saved = None
        for kind, name, answer in (
            (QFileDialog, "getOpenFileName", lambda *_asked: (str(self.any_file()), "")),
            (QFileDialog, "getExistingDirectory", self._any_folder),
            (QFileDialog, "exec", lambda dialog: self.random.random() < 0.9),
            (QFileDialog, "selectedFiles", lambda dialog: [str(self._file_to_save(dialog))]),
            (QInputDialog, "getText", lambda *_asked: (self.random.choice(WORDS), True)),
            (QInputDialog, "exec", lambda dialog: self._write_in(dialog)),
            (QMessageBox, "exec", lambda box: self._press_any_button(box)),
        ):
            monkeypatch.setattr(kind, name, answer)

    def any_file(self):
        saved = [*self.folder.glob("*.perceptron"), *self.folder.glob("*.perceptron-lesson")]
        return self.random.choice([*self.tables, *sorted(saved), self.pictures / "7" / "0.png"])

    def _any_folder(self, _window, title, _start):
        is_for_marks, is_mistake = (
            _("Mark a folder of hand-ins…").startswith(title),
            self.random.random() < 0.1,
        )
        return str(self.hand_ins if is_for_marks != is_mistake else self.pictures)

    def _file_to_save(self, dialog):
        ending = "." + dialog.defaultSuffix()
        folder = self.hand_ins if ending == ".perceptron-answers" else self.folder
        self.last_saved = folder / f"saved {self.random.randrange(3)}{ending}"
        return self.last_saved

    def _write_in(self, dialog):
        dialog.setTextValue(self.random.choice(WORDS))
        return QDialog.DialogCode.Accepted

    def _press_any_button(self, box):
        self.random.choice(box.buttons()).click()
        return box.standardButton(box.clickedButton())
