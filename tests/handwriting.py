"""Digits as someone would draw them with a mouse: wobbly, slanted, of any size, anywhere on the sheet."""

import numpy as np
from PIL import Image, ImageDraw


def _arc(x, y, across, down, start, end):
    """Clockwise on the screen, in degrees from three o'clock."""
    angles = np.radians(np.linspace(start, end, 14))
    return list(zip(x + across * np.cos(angles), y + down * np.sin(angles), strict=True))


# For each digit its ways of writing, each a list of strokes in a box 0.6 wide and 1 high.
WAYS = {
    0: [[_arc(0.3, 0.5, 0.32, 0.5, -90, 275)]],
    1: [[[(0.3, 0), (0.3, 1)]]],
    2: [
        [[*_arc(0.3, 0.27, 0.28, 0.27, 190, 395), (0, 1), (0.7, 1)]],
        [[*_arc(0.3, 0.25, 0.27, 0.25, 200, 370), (0.4, 0.7), (0, 0.97), (0.1, 0.85), (0.75, 0.97)]],
    ],
    3: [[[*_arc(0.28, 0.24, 0.28, 0.24, 210, 450), *_arc(0.28, 0.74, 0.33, 0.26, 270, 510)]]],
    4: [
        [[(0.08, 0), (0, 0.55), (0.68, 0.55)], [(0.54, 0), (0.52, 1)]],
        [[(0.3, 0), (0, 0.6), (0.72, 0.6)], [(0.52, 0.2), (0.5, 1)]],
    ],
    5: [[[(0.65, 0), (0.1, 0), (0.06, 0.44), *_arc(0.27, 0.7, 0.33, 0.3, 240, 510)]]],
    6: [[[(0.5, 0), (0.22, 0.2), (0.04, 0.5), *_arc(0.3, 0.74, 0.29, 0.26, 180, -170)]]],
    7: [[[(0, 0), (0.65, 0), (0.25, 1)]], [[(0, 0.12), (0.02, 0.02), (0.62, 0), (0.42, 0.5), (0.3, 1)]]],
    8: [[_arc(0.3, 0.23, 0.25, 0.23, 90, 450), _arc(0.3, 0.73, 0.28, 0.27, -90, 270)]],
    9: [
        [[*_arc(0.29, 0.24, 0.28, 0.24, 0, -360), (0.5, 1)]],
        [[*_arc(0.29, 0.25, 0.28, 0.25, 0, -360), (0.55, 0.7), (0.42, 0.95), (0.15, 1)]],
    ],
}


def strokes_of(digit, random, smallest=0.25):
    """Arrays (points, 2) on a sheet from 0 to 1."""
    strokes = WAYS[digit][random.randint(len(WAYS[digit]))]
    slant, stretch, size = (
        random.uniform(-0.25, 0.1),
        random.uniform(0.85, 1.2),
        random.uniform(smallest, 0.8),
    )
    phases = random.uniform(0, 2 * np.pi, 2)
    drawn = []
    for stroke in map(np.array, strokes):
        wobbly = stroke + 0.025 * np.sin(6 * stroke[:, ::-1] + phases) + random.normal(0, 0.008, stroke.shape)
        drawn.append(wobbly @ [[stretch, 0], [slant, 1]] * size)
    low, high = np.vstack(drawn).min(axis=0), np.vstack(drawn).max(axis=0)
    corner = 0.04 + random.rand(2) * (0.92 - (high - low))
    return [stroke - low + corner for stroke in drawn]


def picture_of(digit, random):
    """With any pen, dark on light or light on dark."""
    side, strokes = random.randint(100, 700), strokes_of(digit, random)
    paper, ink = (250, 20) if random.rand() < 0.5 else (10, 240)
    pen = max(round(side * np.ptp(np.vstack(strokes)[:, 1]) * random.uniform(0.01, 0.14)), 1)
    image = Image.new("L", (side + random.randint(200), side), paper)
    for stroke in strokes:
        ImageDraw.Draw(image).line([tuple(point) for point in stroke * side], ink, pen, joint="curve")
    return image


def write_folder(parent, digits, each):
    """With a subfolder for each digit."""
    random = np.random.RandomState(0)
    for digit in digits:
        (parent / "written" / str(digit)).mkdir(parents=True, exist_ok=True)
        for at in range(each):
            picture_of(digit, random).save(parent / "written" / str(digit) / f"{at}.png")
    return parent / "written"
