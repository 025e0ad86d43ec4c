"""A format's fields are frozen, though those of settings follow from their declarations."""

import json
from pathlib import Path

import msgspec
import pytest

from perceptron_gui.files.formats.hand_in import HAND_IN_FILE
from perceptron_gui.files.formats.migrations import EXPERIMENT_FILE, LESSON_FILE

FORMATS = {"experiment": EXPERIMENT_FILE, "lesson": LESSON_FILE, "hand-in": HAND_IN_FILE}
SCHEMAS = Path(__file__).parent / "schemas"


def fields_of(kind):
    """Each field's type and default, by `Type.field`."""
    types = msgspec.json.schema(kind.current)["$defs"]
    return {
        f"{name}.{field}": about
        for name, schema in types.items()
        for field, about in schema.get("properties", {"values": schema.get("enum")}).items()
    }


@pytest.mark.parametrize("name", FORMATS)
def test_a_change_of_fields_needs_a_new_version(name):
    kind = FORMATS[name]
    frozen = json.loads((SCHEMAS / f"{name}-{kind.version}.json").read_bytes())
    assert msgspec.json.decode(msgspec.json.encode(fields_of(kind))) == frozen
