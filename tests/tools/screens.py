"""Checks the looks of lesson pages and built-in sets, and makes contact sheets of them.

python -m tests.tools.screens line:7 iris                    # their faults, in all languages and screens
python -m tests.tools.screens lesson_xor -l de -s projector1024 --sheets FOLDER
"""

import argparse
import os
import tempfile
from collections import defaultdict
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # the offscreen platform chatters

from PIL import Image, ImageDraw
from PySide6.QtWidgets import QApplication

from perceptron_gui.ui.export.picture import as_pillow
from tests.ui.driver import Driver
from tests.ui.screen_faults import Inspection
from tests.ui.screens import LOOKS, Viewer, subjects

SHEET_WIDTH, CAPTION = 1920, 16


def arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="pages, sets, or groups such as lesson_xor and sets_real")
    parser.add_argument("-l", "--language", action="append")
    parser.add_argument("-s", "--screen", action="append", help="such as window1280 or projector1920")
    parser.add_argument("--sheets", type=Path, help="the folder for contact sheets")
    parser.add_argument("--columns", type=int, default=3, help="and rows, of a sheet")
    for name, moments in (("first", slice(1)), ("last", slice(-1, None))):
        parser.add_argument(
            f"--{name}", action="store_const", const=moments, dest="moments", help="moment only"
        )
    parser.set_defaults(moments=slice(None))
    return parser.parse_args()


def save_sheets(shots, folder, columns):
    folder.mkdir(parents=True, exist_ok=True)
    width = SHEET_WIDTH // columns
    for start in range(0, len(shots), columns**2):
        some = shots[start : start + columns**2]
        height = max(shot.height for _caption, _is_faulty, shot in some) + CAPTION
        sheet = Image.new("RGB", (SHEET_WIDTH, height * -(-len(some) // columns)), "dimgrey")
        for at, (caption, is_faulty, shot) in enumerate(some):
            left, top = at % columns * width, at // columns * height
            ImageDraw.Draw(sheet).text((left + 4, top + 2), caption, "orange" if is_faulty else "white")
            sheet.paste(shot, (left + 2, top + CAPTION))
        sheet.save(folder / f"sheet-{start // columns**2 + 1:02}.png")


def main():
    options, groups = arguments(), subjects()
    names = [each for name in options.names or groups for each in groups.get(name, [name])]
    shots, faults = [], defaultdict(list)
    QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        viewer = Viewer(Driver(Path(folder)))
        viewer.lab.window.setUpdatesEnabled(options.sheets is not None)
        for screen, language in LOOKS:
            if language not in (options.language or [language]) or str(screen) not in (
                options.screen or [str(screen)]
            ):
                continue
            viewer.turn_to(screen, language)
            moments = [(name, moment) for name in names for moment in viewer.moments(name)[options.moments]]
            for name, moment in moments:
                viewer.show(moment)
                with Inspection() as inspection:
                    found = viewer.faults(inspection)
                for fault in found:
                    faults[f"{screen}: {fault}"].append(f"{name}/{language}")
                if options.sheets:
                    shot = as_pillow(viewer.lab.window.grab().toImage())
                    shot.thumbnail((SHEET_WIDTH // options.columns - 4,) * 2, Image.Resampling.LANCZOS)
                    caption = f"{name} at {moment.frame.position}, {screen} {language}, {viewer.share:.0%}"
                    shots.append((caption, bool(found), shot))
        viewer.lab.dispose()
    for fault, where in faults.items():
        print(f"{fault}  ({' '.join(dict.fromkeys(where))})")
    if options.sheets:
        save_sheets(shots, options.sheets, options.columns)
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
