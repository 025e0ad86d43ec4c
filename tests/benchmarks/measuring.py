"""Timing, reporting and data that all benchmarks share."""

import os
import statistics
import subprocess
import time

import numpy as np


def timed(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def side_by_side(ours, theirs, rounds=7):
    """Medians. The two take turns, so that a busy moment costs both alike."""
    times = [(timed(ours), timed(theirs)) for _ in range(rounds + 1)][1:]
    return tuple(map(statistics.median, zip(*times, strict=True)))


def output_of(*command):
    # An installed program starts from cached bytecode.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return subprocess.run(command, env=environment, check=True, capture_output=True, timeout=120).stdout


def _row(name, ours, baseline, ratio, target, is_met):
    verdict = "" if target is None else f"{target}  {'met' if is_met else 'MISSED'}"
    print(f"{name:<58}{ours:>10}{baseline:>10}{ratio:>8}  {verdict}", flush=True)


def _ms(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def report_faster(name, ours, baseline, target=None):
    ratio = baseline / ours
    _row(
        name,
        _ms(ours),
        _ms(baseline),
        f"{ratio:.1f}×",
        target and f"≥ {target}× faster",
        ratio >= (target or 0),
    )


def report_within(name, ours, baseline, target):
    ratio = ours / baseline
    _row(name, _ms(ours), _ms(baseline), f"{ratio:.2f}×", f"≤ {target}× as long", ratio <= target)


def report_figure(name, figure, target, is_met):
    _row(name, figure, "", "", target, is_met)


def two_classes(size, seed=0, margin=0.1, flipped=0.0):
    """Rows (x₁, x₂, t) on both sides of a random line, none nearer than `margin`, with three decimals."""
    random = np.random.RandomState(seed)
    angle = random.uniform(0, 2 * np.pi)
    x = random.uniform(-1, 1, (3 * size + 20, 2)).round(3)
    distance = x @ [np.cos(angle), np.sin(angle)] + 0.1
    keep = np.flatnonzero(abs(distance) > margin)[:size]
    return np.column_stack([x[keep], (distance[keep] > 0) ^ (random.rand(size) < flipped)])
