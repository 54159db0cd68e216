"""What the benchmarks share. Each bench_*.py has a `rows()` that yields Row after Row."""

from dataclasses import dataclass
from time import perf_counter


@dataclass(frozen=True)
class Row:
    """`lead` is how many times better ours is than the peer's; `met` is None without a target."""

    what: str
    ours: str
    peer: str = ""
    lead: float | None = None
    target: str = ""
    met: bool | None = None


def best_seconds(work, repeats=3):
    """The quickest of a few runs, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def seconds_text(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def timed(what, seconds, limit=None):
    if limit is None:
        return Row(what, seconds_text(seconds))
    return Row(what, seconds_text(seconds), target=f"≤ {seconds_text(limit)}", met=seconds <= limit)


def raced(what, seconds, peer_name, peer_seconds, wanted_lead=None):
    lead, peer = peer_seconds / seconds, f"{peer_name} {seconds_text(peer_seconds)}"
    if wanted_lead is None:
        return Row(what, seconds_text(seconds), peer, lead)
    return Row(what, seconds_text(seconds), peer, lead, f"{wanted_lead:g}×", lead >= wanted_lead)
