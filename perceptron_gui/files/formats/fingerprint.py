"""Ties a saved step to the very experiment that it belongs to."""

import hashlib
from typing import Any

import msgspec
import numpy as np


def fingerprint(experiment: Any) -> str:
    digest = hashlib.sha256(msgspec.msgpack.encode(_given_fields(experiment), order="sorted"))
    digest.update(np.ascontiguousarray(np.add(experiment.data.rows, 0.0), "<f8").data)  # −0 is stored as 0
    return digest.hexdigest()


def _given_fields(stored: msgspec.Struct) -> dict[str, Any]:
    """All but the rows and what has its default, so that a new field leaves old fingerprints as they are."""
    given = {}
    for field in msgspec.structs.fields(stored):
        value = getattr(stored, field.name)
        default = field.default_factory() if callable(field.default_factory) else field.default
        if field.name != "rows" and value != default:
            given[field.name] = _given_fields(value) if isinstance(value, msgspec.Struct) else value
    return given
