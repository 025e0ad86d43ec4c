"""Brings files of earlier versions up to the current one. Only this file knows their types."""

import hashlib
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from perceptron_gui.files.formats import version1, version2, version2_lesson
from perceptron_gui.files.formats.fingerprint import fingerprint
from perceptron_gui.files.json_file import Format
from perceptron_gui.teaching.markup import literal

_DESCENT_FIELDS = ("batch", "loss", "hidden", "activation", "output")
_MODES = {"phases", "ask", "practice", "edit"}


def _view_from_1(old: version1.StoredView) -> dict[str, Any]:
    """Version 1 kept modes and two negated preferences among the overlays."""
    on = set(old.overlays)
    switches = {"overlays": sorted(on - _MODES - {"no-snap", "no-verdict"}), "modes": sorted(on & _MODES)}
    return asdict(old) | switches | {"snap": "no-snap" not in on, "verdict": "no-verdict" not in on}


def _experiment_from_1(old: version1.StoredExperiment) -> dict[str, Any]:
    """Version 1 stored the settings of gradient descent for the perceptron too, and ignored them."""
    ignored = _DESCENT_FIELDS if old.model == "perceptron" else ()
    return {name: value for name, value in asdict(old).items() if name not in ignored}


def _document_from_1(old: version1.StoredDocument) -> version2.StoredDocument:
    wiring = (old.wiring or (0, 0, 0)) if len(old.experiments) > 1 else None
    changes = {"version": 2, "wiring": wiring, "experiments": list(map(_experiment_from_1, old.experiments))}
    new = msgspec.convert(_view_from_1(old) | changes, version2.StoredDocument, from_attributes=True)
    if new.step is None or old.selected >= len(old.experiments):
        return new
    message = msgspec.msgpack.encode(old.experiments[old.selected])
    if new.step.experiment_sha256 != hashlib.sha256(message).hexdigest():
        return replace(new, step=None)
    return replace(new, step=replace(new.step, experiment_sha256=fingerprint(new.experiments[new.selected])))


def _lesson_from_1(old: version1.StoredLesson) -> version2_lesson.StoredLesson:
    return version2_lesson.StoredLesson(title=old.title, pages=list(map(_page_from_1, old.pages)))


def _page_from_1(old: version1.StoredPage) -> version2_lesson.StoredPage:
    set_up = old.set_up and _view_from_1(old.set_up) | {"options": _options_from_1(old.set_up)}
    task = old.task and asdict(old.task) | {"text": _text_from_1(old.task.text, old.facts)}
    changes = {"text": _text_from_1(old.text, old.facts), "task": task, "set_up": set_up, "document": None}
    kept = {name: value for name, value in asdict(old).items() if name != "facts"}
    new = msgspec.convert(kept | changes, version2_lesson.StoredPage, from_attributes=True)
    return replace(new, document=_document_from_1(old.document) if old.document else None)


def _text_from_1(text: str, facts: dict[str, float]) -> str:
    """Version 1 had plain text, with fixed numbers by name."""
    text = literal(text)
    for name, number in facts.items():
        text = text.replace(literal(f"{{{name}}}"), f"{{{number!r}}}")
    return text


def _options_from_1(set_up: version1.StoredSetUp) -> dict[str, Any]:
    """Spells out the defaults of version 1 that have changed, so that a page keeps its numbers."""
    given = {name: value for name, value in asdict(set_up.options).items() if value is not None}
    defaults: dict[str, Any] = {"rescale": False, "epochs": 10 if set_up.source == "gates" else 10_000}
    if set_up.source == "penguins" and given.get("model", "perceptron") == "perceptron":
        defaults["rate"] = 0.001
        if given.get("features", ",").count(",") == 1:  # the start was for two features
            defaults |= {"weights": [1, -5]} | ({} if "threshold" in given else {"bias": -100})
    return defaults | given


EXPERIMENT_FILE = Format(
    version2.EXPERIMENT_FORMAT,
    version2.StoredDocument,
    ((version1.StoredDocument, _document_from_1),),
)
LESSON_FILE = Format(
    version2_lesson.LESSON_FORMAT,
    version2_lesson.StoredLesson,
    ((version1.StoredLesson, _lesson_from_1),),
)
