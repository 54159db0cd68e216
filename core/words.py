"""Numbers and lists, worded the same way everywhere."""

from collections.abc import Sequence

UNDEFINED = "undefined"


def counted(count: int, noun: str, plural: str = "") -> str:
    """'1 row', '2,048 rows', '3 leaves'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 6) -> str:
    """'a, b and c', or 'a, b and 7 more'."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def percent(share: float | None) -> str:
    """Only all is 100.0% and only none is 0.0%, so that a lone mistake is never rounded away."""
    if share is None:
        return UNDEFINED
    return f"{min(max(share, 0.001), 0.999) if 0 < share < 1 else share:.1%}"


def fraction(part: int, whole: int) -> str:
    """'22/27 = 81.5%'."""
    return f"{part}/{whole} = {percent(part / whole if whole else None)}"


def number(value: float) -> str:
    """A value from a file, without the noise of binary fractions: 2.45, not 2.4499999999999997."""
    return f"{value:.15g}"


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"
    if seconds < 60:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s"


def roughly(seconds: float) -> str:
    """An estimate, with no more precision than it has."""
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:,.0f} min"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
