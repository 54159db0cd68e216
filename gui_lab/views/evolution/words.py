"""What the Evolution tab says about a moment of the run."""

from core.evolution.learner import GREEDY_HELP
from core.evolution.lineage import Lineage
from core.evolution.loop import ending
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Census, Moment
from core.words import counted, duration, percent
from gui_lab.views.text import escape
from gui_lab.views.tree.accounts import muted, paragraphs

HINT = (
    "Press Train, and watch the best tree change. Then click the fitness curve to go back to any "
    "generation, or a dot of the population to see that tree."
)


def caption(now: Moment, newest: Moment, settings: EvolutionSettings, is_running: bool) -> str:
    """Where the run is, how fast it goes, and how long is left or why it ended."""
    total = settings.generations if is_running else newest.generation
    parts = [f"Generation {now.generation:,} of {total:,}"]
    if newest.generation and newest.seconds > 0:
        pace = newest.generation / newest.seconds
        parts.append(f"{pace:,.{0 if pace >= 10 else 1}f} a second")
        if is_running:
            parts.append(f"about {duration(_seconds_left(newest, settings, pace))} left")
    if now is newest and not is_running:
        parts.append(_why_ended(newest, settings))
    return " · ".join(filter(None, parts))


def origin_account(lineage: Lineage, is_greedy: bool) -> str:
    champion = lineage.improvement
    facts = f"Fitness <b>{champion.fitness:.4f}</b>: {lineage.child.facts}."
    if not lineage.parent:
        made = "top-down, by gain" if is_greedy else "at random"
        return paragraphs(facts, f"It is one of the first trees, which were grown {made}.")
    steps = [f"<b>{escape(name)}.</b> {escape(change)}" for name, change in lineage.story()]
    relatives = {"Parent": lineage.parent, "Second parent": lineage.mate}
    parents = [f"{muted(name + ':')} {each.facts}." for name, each in relatives.items() if each]
    return paragraphs(facts, *steps, "<br>".join(parents))


def census_account(census: Census, is_greedy: bool) -> str:
    return paragraphs(
        muted(
            f"Generation {census.generation:,}: fitness {census.worst:.3f} to {census.best:.3f}, "
            f"mean {census.mean:.3f}; {census.mean_leaves:,.1f} leaves on average; diversity "
            f"{percent(census.diversity)}; {counted(census.trees_scored, 'tree')} scored so far."
        ),
        muted(GREEDY_HELP) * is_greedy,
    )


def pick_account(facts: str, fitness: float, trees: int, is_trade_off: bool) -> str:
    others = f"It is the fittest of {trees:,} trees with that size and accuracy."
    best = "It is a best trade-off: no other is both as small and as accurate."
    return paragraphs(
        f"Fitness <b>{fitness:.4f}</b>: {facts}.", others * (trees > 1), best * is_trade_off
    )


def _seconds_left(newest: Moment, settings: EvolutionSettings, pace: float) -> float:
    left = (settings.generations - newest.generation) / pace
    return max(
        0.0, left if settings.seconds is None else min(left, settings.seconds - newest.seconds)
    )


def _why_ended(last: Moment, settings: EvolutionSettings) -> str:
    return {
        "target_fitness": "reached the target",
        "patience": f"no gain in the last {settings.patience or 0:,}",
        "seconds": "out of time",
    }.get(ending(settings, last, last.seconds) or "", "")
