"""Gathers the licences of everything in the bundle that others made."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from bundle import RECIPE, ROOT
from contents import Entry, is_from_system

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COVERED_ELSEWHERE = {"PySide6", "shiboken6", "perceptron_gui"}


def gather(folder: Path, modules: list[str], files: list[Entry]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(RECIPE / "qt-licences", folder / f"Qt {distribution('PySide6_Essentials').version}")
    _copy(_python_licence(), folder / f"Python {sysconfig.get_python_version()}" / "LICENSE.txt")
    _copy(ROOT / "resources/fonts/LICENSE.txt", folder / "Inter font" / "LICENSE.txt")
    (folder / "Data sets.txt").write_text(_data_credits(), encoding="utf-8")

    owners = packages_distributions()
    packages = {module.partition(".")[0] for module in modules} - _COVERED_ELSEWHERE | {"PyInstaller"}
    for name in {owner for package in packages for owner in owners.get(package, [])}:
        _from_distribution(name, folder)
    if sys.platform == "linux":
        libraries = [source for _name, source, kind in files if kind == "BINARY" and is_from_system(source)]
        _from_debian(libraries, folder / "System libraries")


def _python_licence() -> Path:
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Path(home, "LICENSE.txt")


def _data_credits() -> str:
    files = sorted(ROOT.glob("resources/datasets/*.toml"))
    entries = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]
    credits = [f"{entry['name']}\n{entry['credit']}\n" for entry in entries if "credit" in entry]
    licences = sorted(ROOT.glob("resources/datasets/*-LICENSE.txt"))
    return "\n".join([*credits, *(file.read_text(encoding="utf-8") for file in licences)])


def _from_distribution(name: str, folder: Path) -> None:
    found = distribution(name)
    texts = [
        file
        for file in found.files or []
        if file.parts[0].endswith(".dist-info") and _LICENCE.search(str(file))
    ]
    if not texts:
        sys.exit(f"{name} comes without a licence file.")
    # One file each: NumPy's nested folders would pass Windows' limit on the length of a path.
    joined = "\n\n".join(f"===== {file}\n\n{file.read_text(encoding='utf-8')}" for file in texts)
    (folder / f"{found.name} {found.version}.txt").write_text(joined, encoding="utf-8")


def _from_debian(libraries: list[str], folder: Path) -> None:
    if not shutil.which("dpkg-query"):
        sys.exit("Build the Linux bundle on Debian or Ubuntu, whose packages give each library's licence.")
    patterns = [f"*/{Path(library).resolve().name}" for library in libraries]
    owned = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    packages = sorted(set(re.findall(r"^([^\s:,]+:\w+): ", owned, re.MULTILINE)))
    for package in packages:
        name = package.partition(":")[0]
        _copy(Path("/usr/share/doc", name, "copyright"), folder / f"{name}.txt")
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")  # those files refer to them
    line = "${Package}: built from the source package ${source:Package} ${source:Version}\n"
    sources = subprocess.check_output(["dpkg-query", "--show", f"--showformat={line}", *packages], text=True)
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    (folder / "Sources.txt").write_text(f"From {system}.\n\n{sources}", encoding="utf-8")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
