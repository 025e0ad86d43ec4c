"""A formula in LaTeX. Users' text stays text."""

from perceptron_gui.notation.formula import Formula, Numeral, Power, Quotient, Row, Symbol

_ESCAPED = str.maketrans(
    {special: "\\" + special for special in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "*": "{*}", "−": "$-$"}
    | {small: f"$_{digit}$" for digit, small in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {small: f"$^{digit}$" for digit, small in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
)
_SIGNS = str.maketrans(
    {"θ": r"\theta ", "η": r"\eta ", "δ": r"\delta ", "σ": r"\sigma ", "γ": r"\gamma ", "λ": r"\lambda "}
    | {"Σ": r"\sum ", "∂": r"\partial ", "·": r"\cdot ", "≈": r"\approx ", "≥": r"\ge ", "≤": r"\le "}
    | {"←": r"\leftarrow ", "…": r"\dots ", "−": "-", ",": "{,}", "′": "'", "‖": r"\|", "½": r"\frac{1}{2}"}
)


def latex(text: str) -> str:
    """For running text or a table's cell."""
    return f"${_in_math(text).strip()}$" if isinstance(text, Formula) else text.translate(_ESCAPED)


def _in_math(part: str) -> str:
    match part:
        case Symbol():
            scripts = (
                f"{mark}{{{script}}}" for mark, script in (("^", part.above), ("_", part.below)) if script
            )
            return part.letter.translate(_SIGNS) + "".join(scripts)
        case Numeral(denominator=""):
            exponent = rf"\cdot 10^{{{part.exponent}}}" if part.exponent else ""
            return "-" * part.is_negative + part.digits.translate(_SIGNS) + exponent
        case Numeral():
            return "-" * part.is_negative + rf"\frac{{{part.digits}}}{{{part.denominator}}}"
        case Quotient():
            return r"\frac{{{}}}{{{}}}".format(*map(_in_math, part.operands))
        case Power():
            return "{{{}}}^{{{}}}".format(*map(_in_math, part.operands))
        case Row():
            return "".join(map(_in_math, part.parts))
    is_sign = isinstance(part, Formula) or part in "()Σ∂σ‖"
    return part.translate(_SIGNS) if is_sign else rf"\mbox{{{latex(part)}}}"
