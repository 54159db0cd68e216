"""What the Evolution tab says about a moment of the run."""

from core.evolution.fitness import Fitness
from core.evolution.learner import GREEDY_HELP
from core.evolution.lineage import Lineage, Relative
from core.evolution.loop import ending
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Census, Moment
from core.export.tables import Table
from core.words import counted, percent
from gui_lab.views.text import escape, html_table, muted, paragraphs

HINT = (
    "Press Train, and watch the best tree change. Then click the fitness curve to go back to any "
    "generation, or a dot of the population to see that tree."
)
MERGED = "Every value has a leaf, though the picture may merge those that agree."


def caption(now: Moment, newest: Moment, settings: EvolutionSettings, is_running: bool) -> str:
    """Where the run is, how fast it goes, and why it ended."""
    total = settings.generations if is_running else newest.generation
    parts = [f"Generation {now.generation:,} of {total:,}"]
    if newest.generation and newest.seconds > 0:
        pace = newest.generation / newest.seconds
        parts.append(f"{pace:,.{0 if pace >= 10 else 1}f} a second")
    why = _why_ended(newest, settings) if now is newest and not is_running else ""
    return " · ".join(filter(None, [*parts, why or "with greedy help" * settings.greedy]))


def origin_account(lineage: Lineage) -> str:
    trees = {"This tree": lineage.child}
    if lineage.parent:
        trees["Parent"] = lineage.parent
        story = [f"<b>{escape(name)}.</b> {escape(change)}" for name, change in lineage.story()]
    else:
        made = "top-down, by gain" if lineage.fitness.settings.greedy else "at random"
        story = [f"It is one of the first trees, which were grown {made}."]
    return paragraphs(*story) + fitness_account(trees, lineage.fitness)


def fitness_account(trees: dict[str, Relative], fitness: Fitness) -> str:
    """The sum behind each tree's fitness, side by side."""
    rows = len(fitness.space.data)
    per_leaf, per_test = fitness.penalties.per_leaf / rows, fitness.penalties.per_test / rows
    places = 4 if rows < 1_000 else 6  # enough for one leaf to show
    measure = fitness.settings.fitness.replace("-", " ").capitalize()
    columns = [(measure, "Leaves", "Different tests", "= Fitness")]
    columns += [
        (
            f"{each.measure:.{places}f}",
            f"({each.tree.leaves:,})\u00a0−{per_leaf * (each.tree.leaves - 1):.{places}f}",
            f"({each.tests:,})\u00a0−{per_test * each.tests:.{places}f}",
            f"{each.fitness:.{places}f}",
        )
        for each in trees.values()
    ]
    accuracy, leaves, tests, total = zip(*columns, strict=True)
    lines = [accuracy, leaves, tests, total] if per_test else [accuracy, leaves, total]
    prices = f"Each leaf after the first costs {per_leaf:.{places}f}"
    prices += f", and each test {per_test:.{places}f}, however often it is asked" * bool(per_test)
    merged = MERGED * (fitness.settings.splits == "multiway")
    return html_table(Table(["", *trees], lines)) + paragraphs(muted(f"{prices}. {merged}"))


def census_account(census: Census, is_greedy: bool) -> str:
    return paragraphs(
        muted(
            f"Generation {census.generation:,}: fitness {census.worst:.3f} to {census.best:.3f}, "
            f"mean {census.mean:.3f}; {census.mean_leaves:,.1f} leaves on average; diversity "
            f"{percent(census.diversity)}; {counted(census.trees_scored, 'tree')} scored so far."
        ),
        muted(GREEDY_HELP) * is_greedy,
    )


def pick_account(picked: Relative, lineage: Lineage, alike: int, is_trade_off: bool) -> str:
    others = f"It is the fittest of {alike:,} trees with that size and accuracy."
    best = "It is a best trade-off: no other is both as small and as accurate."
    trees = {"This tree": picked, "Best tree": lineage.child}
    remarks = paragraphs(others * (alike > 1), best * is_trade_off)
    return remarks + fitness_account(trees, lineage.fitness)


def _why_ended(last: Moment, settings: EvolutionSettings) -> str:
    return {
        "target_fitness": "reached the target",
        "patience": f"no gain in the last {settings.patience or 0:,}",
        "seconds": "out of time",
    }.get(ending(settings, last, last.seconds) or "", "")
