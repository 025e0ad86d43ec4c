"""`./run bundle`: builds the folder and its archive in dist/, and has the unpacked archive test itself."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

RECIPE = Path(__file__).resolve().parent
ROOT = RECIPE.parents[2]
WORK, DIST = ROOT / "build", ROOT / "dist"
NAME = "Perceptron Lab"
MOST_MEGABYTES = 90


def main() -> None:
    folder = freeze()
    archive = pack(folder)
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive}: {megabytes:.1f} MB", flush=True)
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"The archive is larger than {MOST_MEGABYTES} MB.")
    with tempfile.TemporaryDirectory() as elsewhere:
        shutil.unpack_archive(archive, elsewhere)
        self_test(Path(elsewhere, NAME))


def freeze() -> Path:
    made, folder = WORK / "frozen", DIST / NAME
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={made}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, RECIPE / "bundle.spec"], check=True)
    if folder.exists():
        shutil.rmtree(folder)
    if sys.platform == "darwin":
        folder.mkdir(parents=True)
        shutil.move(made / f"{NAME}.app", folder)
    else:
        DIST.mkdir(exist_ok=True)
        shutil.move(made / NAME, folder)
    shutil.move(WORK / "bundle" / "Licences", folder)
    return folder


def pack(folder: Path) -> Path:
    system = "macos" if sys.platform == "darwin" else platform.system()
    name = f"perceptron-lab-{version('perceptron-gui')}-{system}-{platform.machine()}".lower()
    kind = "zip" if sys.platform == "win32" else "gztar"  # tar keeps links and permissions
    return Path(shutil.make_archive(str(DIST / name), kind, folder.parent, folder.name))


def self_test(folder: Path) -> None:
    programs = folder / f"{NAME}.app/Contents/MacOS" if sys.platform == "darwin" else folder
    ending = ".exe" if sys.platform == "win32" else ""
    environment = dict(os.environ)
    if sys.platform == "linux" and not environment.get("DISPLAY"):
        environment["QT_QPA_PLATFORM"] = "offscreen"

    def passes(program: str, *arguments: str | Path) -> bool:
        command = [programs / (program + ending), *arguments]
        ended = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, timeout=300)
        return ended.returncode == 0

    report = folder.parent / "report.txt"  # a windowed program has no output of its own
    passed = passes(NAME, "--self-test", report)
    if report.exists():
        sys.stdout.buffer.write(report.read_bytes())
    commands = ("train", "iris"), ("predict", "animals", "--case=6,5")
    if not (passed and all(passes("perceptron", *command) for command in commands)):
        sys.exit("The bundle failed its self-test.")


if __name__ == "__main__":
    main()
