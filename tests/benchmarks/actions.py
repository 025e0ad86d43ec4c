"""Everything that a user does, on small and large data: how long does the window stand still?"""

import time

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from shiboken6 import isValid

from perceptron_gui.data.features import Term
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.learning.experiment import Order
from perceptron_gui.playback.background import Background
from perceptron_gui.playback.player import Activity
from perceptron_gui.session.edits import (
    changing_point,
    deleting_point,
    opening,
    restarting,
    setting_values,
    start_at_random,
    switching_model,
)
from perceptron_gui.ui.views.panels.view_table import STAGES, TABS
from perceptron_gui.ui.views.plots.overlays import OVERLAYS
from perceptron_gui.ui.views.point_edits import add_point
from tests.benchmarks.frames import noisy
from tests.benchmarks.measuring import report_figure, report_within, timed
from tests.benchmarks.windows import Frames, opened
from tests.experiments import trained
from tests.ui.driver import LEFT, PLAIN

SHOWN = 4  # the slowest actions of each group


def longest_standstill(lab, action):
    """The longest gap between two ticks of a 1 ms timer, from the action until all that it began is done."""
    loop, ticks = QEventLoop(), [time.perf_counter()]
    workers = lab.window.findChildren(Background)

    def is_done(workers):
        return not any(isValid(worker) and worker.busy for worker in workers)

    def tick():
        ticks.append(time.perf_counter())
        if len(ticks) > 20 and lab.player.activity is Activity.IDLE and is_done(workers):
            workers[:] = lab.window.findChildren(Background)  # a dialog may have brought its own
            if is_done(workers):
                loop.quit()

    timer = QTimer(interval=1)
    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    return np.diff(ticks).max()


def every_view(lab):
    session = lab.session
    for kind, cards in (("stage", STAGES), ("tab", TABS)):
        for entry in [entry for entry in cards if entry.applies(lab.frame)]:
            yield f"{kind} {entry.key}", lambda kind=kind, entry=entry: session.view(**{kind: entry.key})
            yield f"Step with {kind} {entry.key}", session.step
        session.view(**{kind: ""})
    for overlay in [overlay for overlay in OVERLAYS if overlay.applies(lab.frame)]:
        yield f"overlay {overlay.key}", lambda overlay=overlay: session.toggle(overlay.key)
        session.toggle(overlay.key)


def everything(lab, experiment):
    window, session, folder = lab.window, lab.session, lab.folder
    yield (
        "take the data",
        lambda: session.edit(opening(builtin_document("and").with_experiment(experiment).as_given())),
    )
    yield "Finish", lambda: lab.tap("End")
    yield "Back", session.back
    yield "scrub", lambda: session.seek(lab.frame.length // 3)
    yield from every_view(lab)
    yield "zoom", lambda: lab.tap("+")
    yield "picture as PNG", lambda: window.exporter.picture(window.exporter.pictures()[0], folder / "a.png")
    yield "picture as SVG", lambda: window.exporter.picture(window.exporter.pictures()[0], folder / "a.svg")
    yield "picture as PDF", lambda: window.exporter.picture(window.exporter.pictures()[0], folder / "a.pdf")
    yield "animation", lambda: window.exporter.animation(folder / "a.gif")
    yield "points as CSV", lambda: window.exporter.points(folder / "a.csv")
    yield "move a point", lambda: session.edit(changing_point(session.experiment.data, 0, {0: 0.5}))
    yield "save", lambda: window.saver.save_to(folder / "a.perceptron")
    yield "undo", lambda: lab.tap("Ctrl+Z")
    yield "open", lambda: window.opener.open_file(folder / "a.perceptron")
    yield "add a point", lambda: add_point(session, {})
    yield "delete a point", lambda: session.edit(deleting_point(session.experiment.data, 1))
    yield "random start", lambda: session.edit(start_at_random)
    yield "test points", lambda: session.edit(setting_values(test_share=0.2))
    yield "standardise", lambda: session.edit(setting_values(standardise=True))
    yield "Step when standardised", session.step
    yield "features", lambda: session.edit(restarting(features=(Term((0,)), Term((1,)), Term((0, 1)))))
    yield "shuffle", lambda: session.edit(setting_values(order=Order.SHUFFLED))
    yield "Step when shuffled", session.step
    for edit in range(7):
        yield f"undo {edit + 2}", lambda: lab.tap("Ctrl+Z")
    yield "next mistake", lambda: lab.tap("N")
    yield "iterations as CSV", lambda: window.exporter.iterations(folder / "a.csv")
    for model in ("adaline", "network", "perceptron"):
        yield f"model {model}", lambda model=model: session.edit(switching_model(model))
    yield "theme", lambda: window.appearance.choose("theme", "dark")
    yield "language", lambda: window.appearance.choose("language", "de")
    yield "projector at 1920×1080", lambda: (window.appearance.project(1080), window.resize(1920, 1080))
    yield "Step on the projector", session.step
    yield "leave the projector", lambda: (window.resize(1280, 800), window.appearance.project(0))
    yield "language back", lambda: window.appearance.choose("language", "en")
    yield "lesson", lambda: window.guide.turn_to(Bookmark(builtin_lessons()[3], 8))
    yield "other data set", lambda: window.opener.pick("penguins")


def _drag_frame(lab):
    plot = lab.plot
    viewport, start = plot.view.viewport(), plot.pixel_in_view(plot.scene.spot(0)).toPoint()
    lab.trigger("snap")
    QTest.mousePress(viewport, LEFT, PLAIN, start)

    def move(by):
        QTest.mouseMove(viewport, start + type(start)(by, by))
        lab.wait_until(lambda: True)

    times = [timed(lambda by=by: move(by)) for by in range(10, 130, 3)]
    QTest.mouseRelease(viewport, LEFT, PLAIN, start)
    return np.median(times)


def report_standstills(name, times, allowed=0.1):
    target = f"≤ {1000 * allowed:.0f} ms"
    for action in sorted(times, key=times.get, reverse=True)[:SHOWN]:
        report_figure(f"{name}: {action}", f"{1000 * times[action]:.0f} ms", target, times[action] <= allowed)
    quick = sum(seconds <= allowed for seconds in times.values())
    report_figure(f"{name}: actions {target}", f"{quick}/{len(times)}", "all", quick == len(times))


def measure():
    largest = with_options(
        builtin_document("spiral").experiment, read_options({"hidden": [32] * 6, "epochs": 20})
    )
    cases = {
        "500 points": noisy(500, epochs=40),
        "100,000 points": noisy(100_000, epochs=2),
        "largest network": largest,
    }
    for name, experiment in cases.items():
        with opened() as lab:
            times = {action: longest_standstill(lab, run) for action, run in everything(lab, experiment)}
        report_standstills(name, times)

    with opened() as lab:
        lab.load(noisy(1000))
        idle = Frames(lab).step()
        report_within("dragging one of 1,000 points / idle frame", _drag_frame(lab), idle, 2)
        lab.wait_for_safety_copy()
        lab.settle()
        began, loop = time.process_time(), QEventLoop()
        QTimer.singleShot(3000, loop.quit)
        loop.exec()
        share = (time.process_time() - began) / 3
        report_figure("an idle window's share of a core", f"{share:.2%}", "none", share < 0.002)

    sizes = [noisy(size, epochs=2) for size in (100_000, 1_000_000)]
    small, large = (timed(lambda experiment=experiment: trained(experiment)) for experiment in sizes)
    report_within("training on 1,000,000 rows / 100,000 rows", large, small, 12)
