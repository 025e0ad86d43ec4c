from itertools import count

from PySide6.QtCore import QObject

from perceptron_gui.playback import background


def test_a_job_that_starts_late_does_not_wait_for_the_window_that_waits_for_it(qtbot, monkeypatch):
    monkeypatch.setattr(background, "perf_counter", count().__next__)  # as on a very busy machine
    work, results = background.Background(owner := QObject()), []
    work.start(lambda progress: 7, results.append, wait_seconds=5)
    assert results == [7]
    work.shut_down()
    owner.deleteLater()
