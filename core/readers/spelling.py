"""How people write numbers, gaps, dates and names in a cell."""

import re
import unicodedata
from collections.abc import Iterable
from math import isfinite, nan

from core.dataset import MISSING

POINT, COMMA = ".", ","
COMMENT_MARKS = ("#", "%", "//")

NO_VALUE = frozenset({"", MISSING})
NOT_AVAILABLE = frozenset({"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null"})
_SHEET_ERRORS = {"#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
_NO_NUMBER = (
    NO_VALUE | NOT_AVAILABLE | _SHEET_ERRORS | {"none", "missing", ".", "-", "--", "–", "—"}
)

_PADDING = " \t\r\n\0\x1a\xa0\u200b\u202f\u3000\ufeff"
_GAPS = " '’"  # between thousands, whatever the decimal mark
_SIGN = re.compile(r"^([-+]?)([$€£¥]) ?| ?([$€£¥%])$")
_MEASURE = re.compile(r"(?<=\d)(?: ?(?:[mck]m|[mk]g|ml|lbs?|°[CF]?)| [mgsh])$")
_DEBT = re.compile(r"\(([$€£¥].+)\)")  # how accountants write a negative amount
_PLAIN = {
    POINT: str.maketrans("", "", COMMA + _GAPS),
    COMMA: str.maketrans(COMMA, POINT, POINT + _GAPS),
}


def _number_pattern(mark: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{_GAPS}]\d{{3}})+"
    return re.compile(rf"[-+]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_NUMBER = {POINT: _number_pattern(POINT, COMMA), COMMA: _number_pattern(COMMA, POINT)}
TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 is a thousand times 1,234

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|\d\d?\.?[- ]{_MONTH},?[- ]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}}"
)
_DATE = rf"(?i)(?:{_DAY})(?:(?:t|,? ){_TIME})?|{_TIME}"  # compiled on first use


def cleaned(cell: str) -> str:
    """Without stray or non-breaking spaces, and with each accent joined to its letter."""
    cell = cell.strip(_PADDING)
    return cell if cell.isascii() else unicodedata.normalize("NFC", cell.replace("\xa0", " "))


def is_no_number(text: str) -> bool:
    """Whether this marks a gap, if it stands among numbers."""
    return text.lower() in _NO_NUMBER


def number_in(text: str, mark: str) -> float:
    """The finite number that the text spells with this decimal mark, or NaN."""
    if not text.isascii():
        text = text.replace("−", "-").replace("–", "-")
        text = "".join(c if c.isdigit() else unicodedata.normalize("NFKC", c) for c in text)
    if not _NUMBER[mark].fullmatch(text):
        return nan
    value = float(text.translate(_PLAIN[mark]))
    return value if isfinite(value) else nan


def unit_of(text: str) -> str:
    """The currency sign, percent sign or unit of measure beside a number, if any."""
    if sign := _SIGN.search(text.removeprefix("(")):
        return sign[2] or sign[3]
    return measure[0].strip() if (measure := _MEASURE.search(text)) else ""


def without_unit(text: str) -> str:
    return _MEASURE.sub("", _without_sign(text))


def _without_sign(text: str) -> str:
    debt = _DEBT.fullmatch(text)
    return _SIGN.sub(r"\1", "-" + debt[1] if debt else text, count=1)


def is_number(text: str) -> bool:
    """Whether the text is a number under either decimal mark. "10km" may well be a name."""
    bare = _without_sign(text)
    return isfinite(number_in(bare, POINT)) or isfinite(number_in(bare, COMMA))


def mark_shown(texts: Iterable[str]) -> str | None:
    """The decimal mark under which more of the texts are numbers, if there is such a mark."""
    marked = (without_unit(text) for text in texts if POINT in text or COMMA in text)
    lead = sum(isfinite(number_in(t, POINT)) - isfinite(number_in(t, COMMA)) for t in marked)
    return POINT if lead > 0 else COMMA if lead < 0 else None


def is_date(text: str) -> bool:
    return text[:1].isalnum() and len(text) > 3 and bool(re.fullmatch(_DATE, text))


def name_words(name: str) -> list[str]:
    """The words of a column's name: "PassengerId" and "passenger_id" give the same two."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def name_key(name: str) -> str:
    """What stays the same when a column's name is written in another style."""
    return re.sub(r"[\s_.-]+", "", name.casefold()) or name
