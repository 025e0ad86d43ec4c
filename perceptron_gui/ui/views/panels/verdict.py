"""Is there a line at all? The short answer, and the way to the long one."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.base.language import _
from perceptron_gui.session.frame import PROOF, Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.teaching.verdict import short_verdict, verdict_to_come
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import button, column
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import SMALL
from perceptron_gui.ui.widgets.tips import tip_text


class VerdictPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.words = Text(SMALL, lines=2)
        self.words.setToolTip(tip_text([Word.SEPARABLE]))
        self.why = button(_("Show why"), lambda: session.toggle(PROOF), "link")
        self.setLayout(column(self.words, self.why, gap=0))
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.proof_question, frame.proof, frame.document.switches, frame.ending),
        )

    def _show(self, frame: Frame) -> None:
        is_wanted = frame.proof_question is not None and frame.document.switches.tells_verdict
        self.words.setVisible(is_wanted)
        self.why.setVisible(is_wanted)
        self.why.setText(_("Hide the proof") if frame.shows(PROOF) else _("Show why"))
        if frame.proof is None:
            self.words.set(verdict_to_come(frame.experiment), "muted")
        else:
            separable = frame.proof.verdict.separable
            if separable is None and frame.ending and not frame.score.wrong:  # the run has shown it
                separable = True
            self.words.set(
                frame.named(short_verdict(frame.experiment, separable)), "good" if separable else "warning"
            )
