"""A lesson's text: emphasis, lists, formulas and pointers. All else is escaped, so nothing can be loaded."""

import html
import re
from collections.abc import Callable
from itertools import groupby

_SPECIAL = r"\\*$\[\]{}_^\-"
_PLACEHOLDER = re.compile(r"\\.|(= )?\{([^{}]*)\}")
_FORMULA = re.compile(r"\$(?=\S)([^$]+)(?<=\S)\$")
_IN_FORMULA = re.compile(r"&#?\w+;|([_^])(?:\(([^()]*)\)|(\d+|.))|([^\W\d_]+)")
_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()<>]+)\)")
_SCRIPTS = {"b": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), "p": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")}
_SIGNS = str.maketrans({"*": "·", "-": "−", " ": "\xa0"})


def literal(text: str) -> str:
    """Text that stays as it is."""
    return re.sub(r"[\\*$\[\]{}]|^(?=- )-", r"\\\g<0>", text, flags=re.MULTILINE)


def filled_in(text: str, value_of: Callable[[str], tuple[str, bool] | None]) -> str:
    """`value_of` gives what stands for the braces, and whether it is exact. If not, = turns into ≈."""

    def fill(match: re.Match[str]) -> str:
        value = None if match[2] is None else value_of(match[2])
        if value is None:
            return match[0]
        words, is_exact = value
        return ("" if match[1] is None else "= " if is_exact else "≈ ") + literal(words)

    return _PLACEHOLDER.sub(fill, text)


def as_html(text: str) -> str:
    text = re.sub(rf"\\([{_SPECIAL}])", lambda match: f"&#{ord(match[1])};", html.escape(text))
    blocks = []
    for is_list, lines in groupby(text.splitlines(), lambda line: line.startswith("- ")):
        if is_list:
            items = "".join(f"<li>{_inline(line[2:])}</li>" for line in lines)
            blocks.append(f'<ul style="margin: 0 0 0 -16px">{items}</ul>')
        else:
            blocks.append(f"<div>{'<br>'.join(map(_inline, lines))}</div>")
    return "".join(blocks)


def as_plain(text: str) -> str:
    lines = re.sub(r"<br>|</div>|</li>", "\n", as_html(text))
    lines = re.sub(r"<su([bp])>(\d+)", lambda match: match[2].translate(_SCRIPTS[match[1]]), lines)
    scripts = lines.replace("<sub>", "_").replace("<sup>", "^")
    return html.unescape(re.sub(r"<[^>]*>", "", scripts)).replace("\xa0", " ").strip()


def _inline(line: str) -> str:
    line = _FORMULA.sub(lambda match: _formula(match[1]), line)
    line = re.sub(r"(\(−?\d+[,;]) (?=−?\d+\))", "\\1\xa0", line)  # keeps (1, 1) on one line
    line = re.sub(r"\*\*(?=\S)([^*]+)(?<=\S)\*\*", r"<b>\1</b>", line)
    line = re.sub(r"\*(?=\S)([^*]+)(?<=\S)\*", r"<i>\1</i>", line)
    return _LINK.sub(r'<a href="point-at:\2">\1</a>', line)


def _formula(source: str) -> str:
    """Single letters slant, as variables do. A word such as sin stays upright."""

    def set_out(match: re.Match[str]) -> str:
        if match[1]:
            tag = "sub" if match[1] == "_" else "sup"
            return f"<{tag}>{match[2] or match[3] or ''}</{tag}>"
        letters = (match[4] or "").rstrip("₀₁₂₃₄₅₆₇₈₉²³")
        return f"<i>{letters}</i>{match[0][len(letters) :]}" if 0 < len(letters) < 3 else match[0]

    return _IN_FORMULA.sub(set_out, source.translate(_SIGNS))
