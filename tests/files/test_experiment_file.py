import json
import os
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.document import Document, Switches
from perceptron_gui.files.experiment_file import open_document, save_document, stored
from perceptron_gui.files.formats.fingerprint import fingerprint
from perceptron_gui.files.lesson_file import open_lesson
from perceptron_gui.files.options import switched_to
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.learning.experiment import Automatic
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.models.registry import MODELS, model_of
from tests.experiments import experiment_of
from tests.models.perceptron.test_perceptron import cases

VERSION_1 = Path(__file__).parent / "version_1"
RELEASED_PAGES = {
    "Penguins": [-5.0243, -100.001],
    "With a threshold": [-5.0174, -90.001],
    "Other features": [-0.0118, 0.0],
    "Adaline": [1.68396802e-05, 6.256232116e-06],
    "Network": [0.9698948829, -1.229950668],
    "Cars": [0.2994813053, 17.10078884],
    "Gates": [1.0, -0.25],
    "Saved": [-0.2387029459, -0.03118912948],
}


def step_of(document):
    return document.trainers().reach(document.position).runs[document.selected].last_step


@pytest.mark.parametrize(
    ("name", "position", "last_weights"),
    [
        ("perceptron", 7, "8/5 -3/10 -39/10"),
        ("features", 9, "23 -13 -13/3"),
        ("gates", 40, "1/2 1 -1/4"),
        ("adaline", 7, "0.15823506956541686 -0.024074150309970153 0.0194826256781916"),
        ("logistic", 7, "0.2937608744278887 -0.2387029459475969 -0.031189129479276177"),
        ("linear", 22, "-1772.7256548219725 -251.01701411479345"),
        ("network", 300, "-5.2327584660343645 -5.152436364536148 -4.588625164047328"),
    ],
)
def test_version_1_files_open_for_ever(name, position, last_weights, tmp_path):
    document = open_document(VERSION_1 / f"{name}.perceptron")
    save_document(tmp_path / "again", document)
    assert json.loads((tmp_path / "again").read_bytes())["version"] == 2
    for opened in (document, open_document(tmp_path / "again")):
        step = step_of(opened)
        assert (step.number, " ".join(map(str, step.after[-3:]))) == (position, last_weights)
        assert (opened.anchor is None) == (opened.experiment.model == "perceptron")
        assert (opened.experiment.rescaling, opened.experiment.automatic) == (None, frozenset())
    replayed = step_of(replace(document, anchor=None))
    assert replayed.number == position
    assert list(map(float, replayed.after)) == pytest.approx(list(map(float, step.after)), rel=1e-9)


def test_a_version_1_lesson_keeps_its_numbers():
    """The weights are those that the release gave."""
    pages = open_lesson(VERSION_1 / "course.perceptron-lesson").pages
    assert {page.title: list(map(float, step_of(page.set_up()).after[-2:])) for page in pages} == {
        title: pytest.approx(weights, rel=1e-8) for title, weights in RELEASED_PAGES.items()
    }
    assert (pages[-1].task.check, pages[-1].set_up().anchor.iteration) == ("converged", 7)


def test_all_that_version_2_adds_reopens(tmp_path):
    document = builtin_document("penguins")
    data = replace(document.experiment.data.with_name(3, "=Pingu"), name_heading="who")
    experiment = replace(document.experiment, data=data, rate=Fraction(1, 3)).setting_by_hand(Automatic.RATE)
    view = {
        "zoom": Window(1, 2, 3, 4.5),
        "case": (Fraction(2, 3), Fraction(5)),
        "revealed": 0,
        "answers": ("1,5", ""),
    }
    save_document(tmp_path / "a", replace(document.with_experiment(experiment), position=2, **view))
    reopened = open_document(tmp_path / "a")
    assert {name: getattr(reopened, name) for name in view} == view
    assert replace(reopened.experiment, data=data, start=experiment.start) == experiment
    assert (reopened.experiment.data.names[3], reopened.experiment.data.name_heading) == ("=Pingu", "who")


@settings(max_examples=60)
@given(case=cases(), model=st.sampled_from(list(MODELS)), text=st.text(), share=st.sampled_from([0, 0.3]))
def test_any_experiment_reopens_to_the_same_numbers(tmp_path_factory, case, model, text, share):
    experiment, path = case[1], tmp_path_factory.getbasetemp() / "any.perceptron"
    data = replace(experiment.data.split(share, 1), name=text, classes=(text, text + "],[.0,"))
    experiment = replace(experiment, data=data, test_share=share)
    if model != "perceptron" and np.abs(data.values).max() < 1e6:
        experiment = switched_to(experiment, model)
    document = Document(
        (experiment,), position=5, note=text, switches=Switches(frozenset({"vector"})), stage="weights"
    )
    step = step_of(document)
    document = document.anchored_at(step)
    save_document(path, document)
    reopened = open_document(path)
    save_document(path.with_stem("again"), reopened)
    assert path.with_stem("again").read_bytes() == path.read_bytes()
    assert np.array_equal(reopened.experiment.data.values, data.values)
    assert (reopened.anchor is None) == (document.anchor is None)
    assert model_of(reopened.experiment).explain(step_of(reopened)) == model_of(experiment).explain(step)
    assert reopened.work == reopened.origin.work


def test_the_saved_step_belongs_to_every_row_of_a_long_table(tmp_path):
    x, path = np.random.RandomState(0).randn(40_000, 2), tmp_path / "a"
    document = Document((switched_to(experiment_of(np.c_[x, x[:, 0] > 0]), "adaline"),), position=1)
    save_document(path, document.anchored_at(step_of(document)))
    assert np.array_equal(open_document(path).experiment.data.values, x)
    assert open_document(path).anchor is not None
    content = json.loads(path.read_bytes())
    content["experiments"][0]["data"]["rows"][-1][0] = 7
    path.write_text(json.dumps(content))
    assert open_document(path).anchor is None


def test_a_field_with_its_default_does_not_change_the_fingerprint():
    experiment = stored(builtin_document("cars")).experiments[0]
    later = msgspec.defstruct("Later", [("penalty", str, "0")], bases=(type(experiment),), kw_only=True)
    assert fingerprint(later(**msgspec.structs.asdict(experiment))) == fingerprint(experiment)
    assert fingerprint(later(**msgspec.structs.asdict(experiment), penalty="1")) != fingerprint(experiment)


def edited(tmp_path, name, change):
    content = json.loads((VERSION_1 / f"{name}.perceptron").read_text(encoding="utf-8"))
    change(content)
    path = tmp_path / "edited.perceptron"
    path.write_text(json.dumps(content), encoding="utf-8")
    return path


def test_the_saved_step_wins_over_a_replay_that_differs(tmp_path):
    def as_on_another_machine(content):
        content["step"]["before"][0] = 0.125
        content["step"]["after"][0] = 0.25

    step = step_of(open_document(edited(tmp_path, "network", as_on_another_machine)))
    assert (step.before[0], step.after[0]) == (0.125, 0.25)


def test_the_saved_step_is_dropped_once_the_experiment_is_edited_by_hand(tmp_path):
    path = edited(tmp_path, "network", lambda content: content["experiments"][0].update(rate="0.5"))
    assert open_document(path).anchor is None


def test_a_diverged_run_reopens_diverged():
    document = open_document(VERSION_1 / "linear.perceptron")
    assert document.trainers().reach(document.position).runs[0].ending.outcome is Outcome.DIVERGED


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content.update(version=3), "newer"),
        (lambda content: content.update(format="other"), "not a file of this kind"),
        (lambda content: content["experiments"][0].update(rat="1"), "rat"),
        (lambda content: content["experiments"][0].update(inputs=[0, 7]), "inputs"),
        (lambda content: content["experiments"][0].update(hidden=[10**9], model="network"), "32"),
        (lambda content: content["experiments"][0]["data"]["rows"].append([1, 2, 5]), "rows"),
    ],
)
def test_a_bad_file_gets_a_clear_message(tmp_path, change, cause):
    with pytest.raises(Problem, match=cause):
        open_document(edited(tmp_path, "perceptron", change))


def places_in(value):
    keys = value if isinstance(value, dict) else range(min(len(value), 2)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places_in(value[key])]]


ODD = [
    None,
    0,
    1,
    2,
    -1,
    10**18,
    1e308,
    "",
    "0",
    "1/0",
    "network",
    "linear",
    "picked",
    [],
    [0],
    [[]],
    [0, 0],
    {},
    True,
]


@settings(max_examples=500)
@given(
    name=st.sampled_from(sorted(path.stem for path in VERSION_1.glob("*.perceptron"))),
    random=st.randoms(use_true_random=False),
)
def test_a_damaged_file_opens_and_runs_or_raises_only_our_own_error(tmp_path_factory, name, random):
    def damage(content):
        if random.random() < 0.5:
            content.update(
                version=2,
                overlays=[],
                wiring=None,
                zoom=[0, 1, 0, 1],
                case=["1", "2"],
                revealed=1,
                answers=["1"],
            )
            content["experiments"][0]["rescaling"] = {
                "features": [{"centre": "1", "unit": "2"} for _ in "ab"]
            }
        container, key = random.choice(places_in(content))
        container[key] = random.choice(ODD)

    path = edited(tmp_path_factory.getbasetemp(), name, damage)
    if random.random() < 0.2:
        content, at = path.read_bytes(), random.randrange(path.stat().st_size)
        path.write_bytes(content[:at] + random.choice([b"", b"\xff" + content[at:], b"[" * 10**5]))
    try:
        document = open_document(path)
    except Problem:
        return
    assert model_of(document.experiment).explain(step_of(replace(document, position=3))).heading


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "work.perceptron"
    save_document(path, builtin_document("and"))
    old = path.read_bytes()

    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match="No space left"):
        save_document(path, builtin_document("iris"))
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (old, [path])


def test_a_kill_during_a_save_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "work.perceptron"
    save_document(path, builtin_document("and"))
    script = """
import os, pathlib, sys
from perceptron_gui.files.experiment_file import save_document
from perceptron_gui.files.sources import builtin_document
os.fsync = lambda descriptor: (print("written", flush=True), sys.stdin.read())
save_document(pathlib.Path(sys.argv[1]), builtin_document("iris"))
"""
    with subprocess.Popen(
        [sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as saver:
        assert saver.stdout.readline().strip() == b"written"
        saver.kill()
    assert open_document(path).experiment.data.name == "AND"


def test_exact_numbers_of_any_size_survive(tmp_path):
    document = builtin_document("and")
    weights = (Fraction(10) ** 600, Fraction(-1, 3), Fraction(10**70 + 1, 10**90))
    save_document(
        tmp_path / "a.perceptron", document.with_experiment(replace(document.experiment, resume=weights))
    )
    assert open_document(tmp_path / "a.perceptron").experiment.resume == weights


def test_the_manuals_examples_open(tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "files.md").read_text(encoding="utf-8")
    manual += (pytestconfig.rootpath / "docs" / "lessons.md").read_text(encoding="utf-8")
    experiment, lesson = (part.split("```")[0] for part in manual.split("```json")[1:])
    (tmp_path / "a").write_text(experiment)
    (tmp_path / "b").write_text(lesson)
    assert step_of(replace(open_document(tmp_path / "a"), position=24)).updates == 11
    page = open_lesson(tmp_path / "b").pages[0]
    assert step_of(replace(page.set_up(), position=100)).updates == 6
