"""What a frame costs: after Step, during Run and Finish, and after a jump."""

import random
import statistics
import tracemalloc

from perceptron_gui.learning.experiment import Order
from perceptron_gui.playback.player import FULL_SPEED
from tests.benchmarks import peer
from tests.benchmarks.measuring import report_faster, report_figure, report_within, two_classes
from tests.benchmarks.windows import Frames, opened
from tests.experiments import experiment_of, trainer_of


def noisy(size, **settings):
    return experiment_of(two_classes(size, flipped=0.1), start=(1, 1, 0), **settings)


def measure():
    with opened() as lab:
        frames = Frames(lab)
        for points, target in ((100, 5), (100_000, 15)):
            lab.load(noisy(points))
            name = f"Step to repainted window, {points:,} points / nndesigndemos"
            report_faster(name, frames.step(), peer.frame_seconds(points), target)

        lab.load(noisy(100, order=Order.SHUFFLED, epochs=10**7))
        lab.session.choose_speed(FULL_SPEED)
        for name, key in (("Run", "Space"), ("Finish", "End")):
            rounds = []
            for _ in range(3):  # in turns, so that a busy moment costs both alike
                lab.press("Home")
                idle = frames.step()
                lab.tap(key)
                rounds.append((statistics.median(frames.during(2)), idle))
                lab.press("Space")
            busy, idle = map(statistics.median, zip(*rounds, strict=True))
            report_within(f"a frame during {name} at full speed / idle frame", busy, idle, 2)

        long_run = noisy(1000, order=Order.SHUFFLED)
        lab.load(long_run)
        lab.press("End")
        places = random.Random(0).sample(range(10**7), 40)
        jumps = [frames.until_painted(lambda to=to: lab.session.seek(to)) for to in places]
        report_within("a jump in 10,000,000 iterations / idle frame", statistics.median(jumps), idle, 5)

    tracemalloc.start()
    trainer_of(long_run).train()
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    report_figure("peak memory of that history", f"{megabytes:.0f} MB", "< 200 MB", megabytes < 200)
