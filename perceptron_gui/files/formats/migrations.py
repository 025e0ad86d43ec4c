"""Brings files of earlier versions up to the current one. Only this file knows their types."""

import hashlib

import msgspec
from msgspec.structs import replace

from perceptron_gui.files.formats import version1, version2
from perceptron_gui.files.formats.fingerprint import fingerprint
from perceptron_gui.files.json_file import Format


def _document_from_1(old: version1.StoredDocument) -> version2.StoredDocument:
    """Version 2 only adds fields, whose defaults mean what version 1 did. Its fingerprint differs."""
    new = replace(msgspec.convert(old, version2.StoredDocument, from_attributes=True), version=2, step=None)
    if old.step is None or old.selected >= len(old.experiments):
        return new
    message = msgspec.msgpack.encode(old.experiments[old.selected])
    if old.step.experiment_sha256 != hashlib.sha256(message).hexdigest():
        return new
    step = msgspec.convert(old.step, version2.StoredStep, from_attributes=True)
    return replace(new, step=replace(step, experiment_sha256=fingerprint(new.experiments[new.selected])))


def _lesson_from_1(old: version1.StoredLesson) -> version2.StoredLesson:
    return version2.StoredLesson(title=old.title, pages=list(map(_page_from_1, old.pages)))


def _page_from_1(old: version1.StoredPage) -> version2.StoredPage:
    new = msgspec.convert(replace(old, document=None), version2.StoredPage, from_attributes=True)
    return replace(
        new,
        document=old.document and _document_from_1(old.document),
        set_up=new.set_up and replace(new.set_up, options=_options_from_1(new.set_up)),
    )


def _options_from_1(set_up: version2.StoredSetUp) -> version2.StoredOptions:
    """Spells out the defaults of version 1 that have changed, so that a page keeps its numbers."""
    options = set_up.options
    options = replace(
        options, rescale=False, epochs=_or(options.epochs, 10 if set_up.source == "gates" else 10_000)
    )
    if set_up.source != "penguins" or options.model not in (None, "perceptron"):
        return options
    options = replace(options, rate=_or(options.rate, 0.001))
    if options.features is not None and options.features.count(",") != 1:  # the start was for two features
        return options
    bias = _or(options.bias, -100) if options.threshold is None else options.bias
    return replace(options, weights=_or(options.weights, [1, -5]), bias=bias)


def _or(given: object, default: object) -> object:
    return default if given is None else given


EXPERIMENT_FILE = Format(
    version2.EXPERIMENT_FORMAT,
    version2.StoredDocument,
    ((version1.StoredDocument, _document_from_1),),
)
LESSON_FILE = Format(
    version2.LESSON_FORMAT,
    version2.StoredLesson,
    ((version1.StoredLesson, _lesson_from_1),),
)
