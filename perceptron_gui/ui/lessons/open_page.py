"""A page as it was opened: its numbers, and the documents that it leads to."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.files.document import Document
from perceptron_gui.files.lesson import Bookmark, Kind
from perceptron_gui.files.questions.changes import changed
from perceptron_gui.files.questions.marking import Answer, Mark, Marker, prepared
from perceptron_gui.files.questions.moment import Moment, Replay
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.session.frame import Frame

OwnStart = Callable[[Progress], Document]  # with the pupil's changes


@dataclass(eq=False)
class OpenPage:
    situation: Situation
    marker: Marker | None
    has_carried_points: bool = False
    is_solved: bool = False  # its task
    is_demonstrated: bool = False
    is_explained: bool = False
    has_had_more_to_play: bool = False  # not so if it opens at its run's end

    @staticmethod
    def of(bookmark: Bookmark, start: OwnStart | None = None, progress: Progress = unwatched) -> "OpenPage":
        """With the page's own set-up, if it cannot be worked out with the pupil's."""
        if start is not None:
            with suppress(Problem):
                return _prepared(Situation(bookmark, start(progress), progress))
        return _prepared(Situation(bookmark, None, progress))

    def is_settled(self, answer: Answer) -> bool:
        return self.marker is not None and self.marker.is_settled(answer)

    def outcome(self, answer: Answer) -> Document:
        """What a settled question shows. A pupil's line stays if it is right."""
        situation, marker = self.situation, self.marker
        if (
            marker
            and marker.question.kind is Kind.LINE
            and marker.mark(answer) in (Mark.RIGHT, Mark.RIGHT_LATER)
        ):
            start, line = situation.document, marker.numbers_in(answer.attempts[-1])
            if not situation.page.plays:
                placed = start.with_experiment(replace(start.experiment, start=line, resume=(), picks=()))
                return changed(placed, situation.page.reveal)
        return situation.shown.document

    def has_phases_left(self, frame: Frame) -> bool:
        last = self.situation.page.last_phase
        return frame.revealed is not None and (last is None or frame.revealed < last)

    @property
    def can_be_demonstrated(self) -> bool:
        page = self.situation.page
        needs_line = page.task is not None and page.task.check == "none-wrong" and not page.plays
        return page.task is not None and (page.demonstration is not None or needs_line)

    @property
    def first_position(self) -> int:
        """Where playing the page begins."""
        has_moved_on = self.marker is not None or self.is_demonstrated
        return (self.situation.shown.document if has_moved_on else self.situation.document).position


def _prepared(situation: Situation) -> OpenPage:
    page = OpenPage(situation, prepared(situation))
    situation.progress = unwatched
    return page


def moment_of(frame: Frame) -> Moment:
    document = replace(frame.document, position=frame.position, revealed=frame.revealed)
    return Moment(
        document, frame.runs, Replay(document), frame.pointer.row, None, frame.pointer.has_practised
    )
