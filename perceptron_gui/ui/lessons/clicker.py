"""What a clicker's two buttons do. They are Page Down and Page Up."""

from perceptron_gui.base.language import _
from perceptron_gui.files.document import Mode
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.widgets.theme import look


def forward(guide: Guide, session: Session) -> None:
    """The answer, the next phase or iteration and, once the page is played, the next page."""
    page, player = guide.page, session.player
    if page is None:
        session.step()
    elif guide.is_at_summary or guide.is_revealing:
        return
    elif guide.waits:
        guide.show_answer() if look.is_projected else session.notify(Notice(_("Answer first."), "accent"))
    elif look.is_projected and page.can_be_demonstrated and not (page.is_solved or page.is_demonstrated):
        guide.show_answer()
    elif page.has_phases_left(session.frame):
        session.step()
    elif player.activity is Activity.RUNNING:
        session.move(Player.finish)
    elif player.activity is Activity.RESTORING or not guide.has_more_to_play:
        guide.turn_by(1)
    elif page.situation.page.play == "steps":
        session.step()
    else:
        session.move(Player.run if page.situation.page.play == "run" else Player.finish)


def backward(guide: Guide, session: Session) -> None:
    """On the projector it takes an answer back too."""
    page = guide.page
    if page is None:
        session.back()
    elif guide.is_at_summary:
        guide.turn_by(-1)
    elif look.is_projected and (page.is_demonstrated or page.is_settled(guide.answer)):
        guide.take_answer_back()
    elif session.frame.step.number <= page.first_position or session.frame.is_in(Mode.PRACTICE):
        guide.turn_by(-1)
    elif page.situation.page.play == "steps":
        session.back()
    else:
        session.seek(page.first_position)
