"""A formula on screen: where its line may break, and which part is its result."""

from perceptron_gui.notation.formula import ABOUT, EQUALS, TIMES, Bracket, Numeral, Row, Symbol

NO_BREAK = "\xa0"
LONG_PRODUCT = 3  # factors. One with more may break
SHORT_BRACKET = 14  # characters


def on_screen(text: str, is_spaced: bool = False) -> str:
    """Keeps a result with its sign, and a short bracket in one piece.

    Products can be spaced out, since from the back row 1·6 looks like a decimal.
    """
    if not isinstance(text, Row):
        return text
    parts = [on_screen(part, is_spaced) for part in text.parts]
    for at, part in enumerate(text.parts):
        if part is EQUALS or part is ABOUT:
            parts[at] = (
                (NO_BREAK if isinstance(text.parts[at - 1], Symbol) else " ") + part.strip() + NO_BREAK
            )
        elif part is TIMES and is_spaced:
            parts[at] = "\u202f·\u2009" if len(parts) > 2 * LONG_PRODUCT else "\u202f·\u202f"
    is_one_piece = isinstance(text, Bracket) and len(text) <= SHORT_BRACKET
    return "".join(parts).replace(" ", NO_BREAK) if is_one_piece else "".join(parts)


def result_of(text: str) -> Numeral | None:
    """The number after the last equals sign, if the formula ends with one."""
    if not isinstance(text, Row) or not text.parts:
        return None
    *earlier, last = text.parts
    if isinstance(last, Numeral):
        return last if earlier and (earlier[-1] is EQUALS or earlier[-1] is ABOUT) else None
    return result_of(last)
