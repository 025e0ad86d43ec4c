"""The program as a user installs it: from a wheel and from a git URL, far from this checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.experiments import SURVEY

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv") or ROOT / ".tools/bin/uv"
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


def run(*command, cwd):
    # Settings that would lead Python or git back to the checkout.
    leads_back = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "VIRTUAL_ENV", "GIT_DIR", "GIT_INDEX", "GIT_WORK")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(leads_back)}
    environment |= {"QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1"}
    ended = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def contents(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    recipe = folder / "desktop/recipe"
    return {file.relative_to(folder): file.read_bytes() for file in files if recipe not in file.parents}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("perceptron_gui", "resources"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "uv.lock", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    (folder / ".gitattributes").write_text("* -text")  # or Windows would change the line ends
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "--message=Everything"]):
        run(*git, *step, cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def environment(request, source, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        run(UV, "build", "--python", sys.executable, "--out-dir", folder, cwd=source)
        [package] = folder.glob("*.whl")
    else:
        package = f"git+{source.as_uri()}"
    # Constraints choose the locked versions, which are in uv's cache, but install nothing undeclared.
    locked = folder / "locked.txt"
    run(UV, "export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file", locked, cwd=source)
    made = folder / "Třída 7"
    run(UV, "venv", "--python", sys.executable, made, cwd=folder)
    run(UV, "pip", "install", "--python", made, "--constraints", locked.name, package, cwd=folder)
    yield made
    shutil.rmtree(made)


def test_every_resource_is_installed(environment, source, tmp_path):
    where = "from perceptron_gui.base.resources import resource; print(resource(''))"
    installed = Path(run(environment / SCRIPTS / "python", "-c", where, cwd=tmp_path).strip())
    assert installed.resolve().is_relative_to(environment.resolve())
    assert contents(installed) == contents(source / "resources")


def test_the_command_trains_on_a_built_in_set_and_on_a_table(environment, tmp_path):
    (tmp_path / "tabulka č. 1.csv").write_bytes("délka;šířka;t\n0,5;1;ne\n2,5;1;ano\n".encode("cp1250"))
    for name, rows in (("iris", 150), ("tabulka č. 1.csv", 2)):
        printed = run(environment / SCRIPTS / "perceptron", "train", name, "--format=json", cwd=tmp_path)
        result = json.loads(printed)
        assert (result["outcome"], result["rows"], result["separable"]) == ("converged", rows, True)


def test_the_command_answers_a_new_case_from_a_table_in_its_own_units(environment, tmp_path):
    (tmp_path / "survey.csv").write_text(SURVEY)
    command = environment / SCRIPTS / "perceptron", "predict", "survey.csv", "--format=json"
    printed = run(*command, "--case=190,45", "--case=155,36", cwd=tmp_path)
    assert [answer["prediction"] for answer in json.loads(printed)] == ["yes", "no"]


def test_the_window_passes_its_self_test(environment, tmp_path):
    report = tmp_path / "report.txt"
    run(environment / SCRIPTS / "perceptron-gui", "--self-test", report, cwd=tmp_path)
    lines = report.read_text(encoding="utf-8").lower()
    assert all(part in lines for part in ("spreadsheet", "verdict", "export", "lesson", "language"))
    assert all(f"{part}: ok" in lines for part in ("homework", "rules", "pictures", "dialogs"))
