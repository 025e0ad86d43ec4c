"""Brings the catalogues up to date with the source, and compiles them: python -m tests.tools.catalogues"""

import io
import json
import sys
import tomllib
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from perceptron_gui.base.language import DOMAIN, LANGUAGES
from perceptron_gui.files.lesson import WORDS, has_words

ROOT = Path(__file__).parents[2]
KEYWORDS = {"_": None, "N_": None, "Problem": (1,), "TooSoon": (1,), "ngettext": (1, 2)}


def _messages():
    for file, _line, message, _comments, _context in extract_from_dir(
        ROOT / "perceptron_gui", keywords=KEYWORDS
    ):
        yield message, file
    for path in sorted(ROOT.glob("resources/datasets/*.toml")):
        entry = tomllib.loads(path.read_text(encoding="utf-8"))
        names = [entry.get(key, "") for key in ("name", "story", "credit", "target")]
        names += entry.get("columns", []) + entry.get("classes", []) + entry.get("names", [])
        names += [name for each in entry.get("groupings", []) for name in (each["heading"], *each["names"])]
        yield from ((name, f"datasets/{path.name}") for name in names if len(name) > 2)  # not x1, b or t
        if "headline" in entry:
            yield tuple(entry["headline"]), f"datasets/{path.name}"
    for path in sorted(ROOT.glob("resources/lessons/*")):
        lesson = json.loads(path.read_text(encoding="utf-8"))
        yield from ((text, f"lessons/{path.name}") for text in _words_in(lesson) if has_words(text))


def _words_in(part):
    for name, value in part.items() if isinstance(part, dict) else enumerate(part):
        if name in WORDS:
            yield value
        elif isinstance(value, dict | list):
            yield from _words_in(value)


def template():
    catalogue = Catalog()
    for message, place in _messages():
        catalogue.add(message, locations=[(place.replace("\\", "/"), None)])
    return catalogue


def path_of(code, ending):
    return ROOT / "resources" / "locale" / code / "LC_MESSAGES" / f"{DOMAIN}.{ending}"


def read(code):
    with path_of(code, "po").open("rb") as file:
        return read_po(file)


def compiled(catalogue):
    content = io.BytesIO()
    write_mo(content, catalogue, use_fuzzy=False)
    return content.getvalue()


def update(code):
    """English has an empty catalogue, so that gettext can find it among the user's languages."""
    path_of(code, "po").parent.mkdir(parents=True, exist_ok=True)
    heading = f"# Perceptron Lab in {LANGUAGES[code]}. Model-made, and not yet checked by a native speaker."
    catalogue = Catalog(
        code,
        header_comment=heading,
        project="Perceptron Lab",
        version="1",
        fuzzy=False,
        last_translator="model-made",
        language_team="none",
        msgid_bugs_address="none",
    )
    if code != "en":
        catalogue = read(code) if path_of(code, "po").exists() else catalogue
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path_of(code, "po").open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        catalogue = read(code)
        print(
            code,
            sum(
                not all(message.string if message.pluralizable else [message.string]) for message in catalogue
            ),
            "to translate",
        )
    if code != "en" or not path_of(code, "mo").exists():
        path_of(code, "mo").write_bytes(compiled(catalogue))


if __name__ == "__main__":
    for each in sys.argv[1:] or LANGUAGES:
        update(each)
