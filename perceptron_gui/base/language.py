"""The language in which everything is said. Nothing is translated at import time, so it can change."""

import gettext
import re
from dataclasses import dataclass, field
from pathlib import Path

from perceptron_gui.base.problem import Problem

DOMAIN = "perceptron_lab"
LANGUAGES = {
    "en": "English",
    "da": "Dansk",
    "de": "Deutsch",
    "cs": "Čeština",
    "ru": "Русский",
    "ja": "日本語",
}


@dataclass
class Language:
    code: str = "en"
    decimal_mark: str = "."
    group_mark: str = ","
    catalogue: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)


current = Language()


def use_language(code: str, catalogues: Path) -> None:
    current.code = code
    current.catalogue = gettext.translation(DOMAIN, catalogues, [code], fallback=True)
    current.decimal_mark, current.group_mark = ".", ","
    if code != "en":
        from babel import numbers

        current.decimal_mark = numbers.get_decimal_symbol(code)
        current.group_mark = numbers.get_group_symbol(code)


def language_of_environment(catalogues: Path) -> str:
    """By LANGUAGE, LC_ALL, LC_MESSAGES and LANG, as other commands go."""
    found = gettext.find(DOMAIN, catalogues)
    return Path(found).parents[1].name if found else "en"


def _(message: str) -> str:
    return current.catalogue.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return current.catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a string in a table for the catalogues. Pass it through `_` when it is shown."""
    return message


def grouped(number: int) -> str:
    return f"{number:,}".replace(",", current.group_mark) if number >= 10_000 else str(number)


def _written(detail: object, names_options: bool) -> object:
    if isinstance(detail, Problem):
        return say(detail, names_options)
    return grouped(detail) if type(detail) is int else detail


def say(problem: Problem, names_options: bool = False) -> str:
    """Only the command line is told of its options, as in "choose the inputs (--inputs)"."""
    details = {name: _written(detail, names_options) for name, detail in problem.details.items()}
    template = _(problem.template)
    return (template if names_options else without_options(template)).format(**details)


def without_options(text: str) -> str:
    return re.sub(r" ?[(（]--[a-z-]+( [a-z]+)?[)）]", "", text)
