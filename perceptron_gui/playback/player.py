"""Commands the model thread, and knows which iteration is to be shown."""

import math
from enum import Enum, auto
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from perceptron_gui.learning.runs import Runs, Trainers
from perceptron_gui.learning.trainer import FOR_EVER
from perceptron_gui.playback.model_thread import (
    MAX_UNACKNOWLEDGED,
    Advance,
    Burst,
    ModelThread,
)

FULL_SPEED = math.inf
PICTURES_A_SECOND = 20  # at most, unless the user chooses, so that the weights can be seen to grow
SPEEDS = (0.5, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, FULL_SPEED)  # iterations a second


class Activity(Enum):
    IDLE = auto()
    STEPPING = auto()
    RUNNING = auto()
    SKIPPING = auto()  # Finish, next epoch, next mistake
    RESTORING = auto()  # back to a stored position


# Milliseconds between frames, which the model thread gets for itself.
_FRAME_GAP = {Activity.RUNNING: 10, Activity.SKIPPING: 33, Activity.RESTORING: 80}


class Player(QObject):
    moved = Signal()  # at most once a frame
    failed = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._trainers, self.runs, self.selected = Trainers(), Runs(), 0
        self.position = 0  # what is on screen
        self.length = 0  # the furthest position so far
        self.activity = Activity.IDLE
        self._usual_speed, self._chosen_speed, self._goes_on = 2.0, 0.0, False
        self._newest, self._goal, self._advance = 0, 0, Advance.EACH
        self._command = 0
        self._burst_under_way = False
        self._paced_until = self._burst_began = 0.0

        self._frame = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._frame.timeout.connect(self._show_newest)
        # A burst waits until the frame has been painted, or the two would take turns at the interpreter.
        self._painting = QTimer(self, singleShot=True, interval=0)
        self._painting.timeout.connect(self._ask_for_burst)
        self._pace = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._pace.timeout.connect(self._keep_pace)
        self.model_thread = ModelThread(self)
        self.model_thread.iterated.connect(self._note)
        self.model_thread.rested.connect(self._rested)
        self.model_thread.failed.connect(self.failed)
        self.model_thread.recorded.connect(self._take_runs)

    @property
    def speed(self) -> float:
        return self._chosen_speed or self._usual_speed

    @property
    def destination(self) -> int:
        """The position, once the steps that were asked for are done."""
        return self._goal if self.activity in (Activity.STEPPING, Activity.RESTORING) else self._newest

    @property
    def settled_position(self) -> int:
        """What counts for a save or an edit. A jump or a replay counts before it is on screen."""
        return self.destination if self.activity in (Activity.IDLE, Activity.RESTORING) else self.position

    @property
    def is_fast(self) -> bool:
        return self.activity is Activity.SKIPPING or (self.activity is Activity.RUNNING and self.speed > 100)

    @property
    def at_end(self) -> bool:
        return self.runs.halted and self.destination >= self.runs.length

    def load(self, trainers: Trainers | None, position: int) -> None:
        """Fresh trainers, which it hands over to the model thread, or None for the same. The caller shows a frame."""
        known = min(position, self.length) if trainers is None else 0
        self._stop(known)
        self._frame.stop()
        self.position, self.length = known, self.length if known else 0
        if trainers is not None:
            self._trainers, self.runs = trainers, trainers.runs
            model = self.runs[self.selected].model
            usual = min(model.usual_speed, PICTURES_A_SECOND) if model.experiment.grid else model.usual_speed
            self._usual_speed = next(speed for speed in SPEEDS if speed >= usual)
        if position > known:
            self._begin(Activity.RESTORING, Advance.PAST_ENDINGS, position)

    def show_recorded(self, runs: Runs, position: int, length: int) -> None:
        """Runs that were trained elsewhere. It then cannot play."""
        self.runs, self.position, self._newest, self.length = runs, position, position, length

    def step(self) -> None:
        if self.activity is Activity.STEPPING:
            self._goal += 1
        else:
            self._begin_here(Activity.STEPPING, Advance.EACH, 1)

    def run(self) -> None:
        self._begin_here(Activity.RUNNING, Advance.EACH, 1)
        self._set_pace()

    def next_epoch(self) -> None:
        per_epoch = self.runs[self.selected].per_epoch
        self._begin_here(Activity.SKIPPING, Advance.BULK, per_epoch - self._here % per_epoch)

    def next_mistake(self) -> None:
        self._begin_here(Activity.SKIPPING, Advance.TO_MISTAKE, FOR_EVER)

    def finish(self) -> None:
        self._stop(self.position)
        self._begin(Activity.SKIPPING, Advance.BULK, FOR_EVER)

    def go_on(self) -> None:
        """Past a cycle or the limit, to the next ending."""
        self._begin_here(Activity.SKIPPING, Advance.BULK, FOR_EVER)

    def pause(self) -> None:
        """Stops at what is on screen."""
        self._stop(self._newest if self.activity is Activity.IDLE else self.position)

    def seek(self, position: int) -> None:
        self._stop(max(0, min(position, max(self.length, self._newest))))

    def go_to(self, position: int) -> None:
        """Like `seek`, but it trains on where that iteration has not been reached yet."""
        self.seek(position)
        if position > self._newest:
            self._begin(Activity.SKIPPING, Advance.BULK, position)

    def back(self) -> None:
        self.seek(self._here - 1)

    def choose_speed(self, speed: float) -> None:
        """With 0, it suits itself to the data again."""
        self._chosen_speed = speed
        self._set_pace()

    def _set_pace(self) -> None:
        speed = self.speed
        if self.activity is not Activity.RUNNING:
            return
        self._paced_until = perf_counter()
        if speed == FULL_SPEED:
            self._goal = FOR_EVER
            self._pace.stop()
            self._ask_for_burst()
        else:
            self._goal = min(self._goal, self._newest + 1)
            self._pace.start(max(round(1000 / speed), 8))

    def shut_down(self) -> None:
        self._stop(self.position)
        self._frame.stop()
        self.model_thread.shut_down()

    @property
    def _here(self) -> int:
        """Where a new command starts from: a run is interrupted at what is on screen."""
        return self.position if self.activity is Activity.RUNNING else self._newest

    def _begin_here(self, activity: Activity, advance: Advance, ahead: int) -> None:
        self._stop(self._here)
        self._goes_on = self.at_end and self.runs.can_go_on
        self._begin(activity, advance, self._newest + ahead)

    def _begin(self, activity: Activity, advance: Advance, goal: int) -> None:
        self.activity, self._advance, self._goal = activity, advance, goal
        self._frame.stop()
        self._ask_for_burst()

    def _stop(self, position: int) -> None:
        """Whatever the thread still reports for the last command is dropped."""
        self._command, self._goes_on = self._command + 1, False
        self._pace.stop()
        self._painting.stop()
        self.activity, self._newest, self._goal = Activity.IDLE, position, position
        self._frame.start(0)

    @Slot()
    def _ask_for_burst(self) -> None:
        if self._newest < self._goal and not (self._burst_under_way or self._painting.isActive()):
            self._burst_under_way, self._burst_began = True, perf_counter()
            goal = (
                min(self._goal, self._newest + MAX_UNACKNOWLEDGED)
                if self._advance is Advance.EACH
                else self._goal
            )
            self.model_thread.submit(
                Burst(
                    self._command,
                    self._trainers,
                    self.selected,
                    self._advance,
                    self._newest,
                    goal,
                    self._goes_on,
                )
            )
            self._goes_on = False

    @Slot(object, object)
    def _take_runs(self, trainers: Trainers, runs: Runs) -> None:
        if trainers is self._trainers:
            self.runs = runs

    @Slot()
    def _keep_pace(self) -> None:
        due = round((perf_counter() - self._paced_until) * self.speed)
        self._paced_until += due / self.speed
        # A machine that cannot keep up does not build a backlog.
        self._goal = min(self._goal + due, self._newest + math.ceil(self.speed / 4))
        self._ask_for_burst()

    @Slot(int, object)
    def _note(self, command: int, iteration: int) -> None:
        if command == self._command:
            self._newest = iteration

    @Slot(int, object, bool)
    def _rested(self, command: int, reached: int, done: bool) -> None:
        self._burst_under_way = False
        if command == self._command:
            self._newest = reached
            if done or (reached >= self._goal and self.activity is not Activity.RUNNING):
                self._stop(reached)
            elif not self._frame.isActive():
                self._frame.start(_FRAME_GAP.get(self.activity, 0))
            elif self._frame.remainingTime() / 1000 < 1.2 * (perf_counter() - self._burst_began):
                self._frame.stop()  # it would fall into the next burst
                self._show_newest()
        self._ask_for_burst()

    @Slot()
    def _show_newest(self) -> None:
        self.position = self._newest
        self.length = max(self.length, self.position)
        self.moved.emit()
        if self.activity is not Activity.IDLE:
            self._painting.start()
