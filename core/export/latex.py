"""Text and tables as LaTeX, in ASCII that pdflatex sets with its standard fonts and booktabs."""

# ruff: noqa: RUF001

import re
import unicodedata
from collections.abc import Sequence

from core.export.tables import Cell, Table, cell_text

_GREEK = (
    "αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu µmu νnu ξxi "
    "πpi ρrho ςvarsigma σsigma τtau υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda "
    "ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega"
)
_MATH = "≤leq ≥geq ≠neq ≈approx ±pm ×times ÷div ·cdot →rightarrow ←leftarrow ∈in ∞infty √surd"
_LETTERS = "ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi …ldots £pounds"
_SYMBOLS = {
    **{word[0]: rf"\ensuremath{{\{word[1:]}}}" for word in f"{_GREEK} {_MATH}".split()},
    **{word[0]: rf"\{word[1:]}{{}}" for word in _LETTERS.split()},
    **{char: "\\" + char for char in "#%&_{}"},
    # The text fonts have no straight quotes.
    **{char: rf"\texttt{{\char{code}}}" for char, code in (('"', 34), ("`", 18))},
    "\\": r"\textbackslash{}",
    "$": r"\ensuremath{\$}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After a line break these would be read as its arguments.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "°": r"\ensuremath{^\circ}",
    "²": r"\ensuremath{^2}",
    "³": r"\ensuremath{^3}",
    "−": r"\ensuremath{-}",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "‘": r"\textquoteleft{}",
    "’": r"\textquoteright{}",
    "“": r"\textquotedblleft{}",
    "”": r"\textquotedblright{}",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0331",
        "`'^~=u.\"rHvdcb",
        strict=True,
    )
)
_CODE = {char: rf"{{\char{ord(char)}}}" for char in '"#$%&<>\\^_{|}~'}
_CODE |= {"'": r"{\char13}", "`": r"{\char18}", " ": "\\ "}
_BELOW = "dcb"
_LIGATURE = re.compile(r"([-',])(?=\1)")


def escaped(text: str) -> str:
    """Text that prints as it reads. A character that the fonts lack prints as [U+4E2D]."""
    spelled = "".join(map(_character, unicodedata.normalize("NFC", text)))
    return _LIGATURE.sub(r"\1{}", spelled)


def typewriter(line: str) -> str:
    """A line of code, for a typewriter font, whose ASCII can be copied out of the PDF."""
    return "".join(_CODE.get(char) or _character(char) for char in line)


def _character(char: str) -> str:
    if char in _SYMBOLS:
        return _SYMBOLS[char]
    if char.isspace():
        return " "
    if " " < char <= "~":
        return char
    letter, *marks = list(unicodedata.normalize("NFD", char))
    if not (letter.isascii() and letter.isalpha() and set(marks) <= set(_ACCENTS)):
        return f"{{[}}U+{ord(char):04X}{{]}}"
    accents = [_ACCENTS[mark] for mark in marks]
    if letter in "ij" and accents[0] not in _BELOW:
        letter = "\\" + letter  # without its dot
    for accent in accents:
        letter = f"\\{accent}{{{letter}}}"
    return letter


def row_line(cells: Sequence[Cell]) -> str:
    return " & ".join(escaped(cell_text(cell)) for cell in cells) + r" \\"


def as_latex(table: Table) -> str:
    """A floating booktabs table, its first column to the left and the others to the right."""
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}[htbp]",
        r"\centering",
        *([rf"\caption{{{escaped(table.title)}}}"] if table.title else []),
        rf"\begin{{tabular}}{{l{'r' * (len(table.headers) - 1)}}}",
        r"\toprule",
        row_line(table.headers),
        r"\midrule",
        *map(row_line, table.rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
