"""An outcome as plain JSON values."""

from dataclasses import asdict
from typing import Any

from core.experiments.outcome import Group, Outcome, joined
from core.experiments.pairs import Pair, families
from core.reports.tables import accuracy_on_new_rows


def outcome_facts(outcome: Outcome) -> dict[str, Any]:
    """With several data sets, each entry names its own, and None stands for "across them all"."""
    experiment = outcome.experiment
    names = list(enumerate(experiment.source_names))
    return {
        "protocol": asdict(experiment.protocol),
        "data": [{"name": name, "method": experiment.method(source)} for source, name in names],
        "vary": {axis.name: axis.values for axis in experiment.axes},
        "learners": [
            {"name": group.label, "data": name, **_group_facts(outcome, group)}
            for source, name in names
            for group in outcome.groups[source]
        ],
        "pairs": [
            {"data": of.data, **_pair_facts(pair)} for of in families(outcome) for pair in of.pairs
        ],
        "failed": len(outcome.failures),
        "notices": outcome.notices,
    }


def _group_facts(outcome: Outcome, group: Group) -> dict[str, Any]:
    experiment, variant = outcome.experiment, group.variant
    spreads = {measure.key: group.spread(measure.key) for measure in outcome.measures}
    main = spreads[outcome.measures[0].key]
    facts = {
        "settings": asdict(variant.settings) if variant.learner else {},
        "values": {axis.name: at for axis, at in zip(experiment.axes, variant.point, strict=False)},
        "runs": len(group.runs),
        "accuracies": [accuracy for _, accuracy in group.measured("accuracy")],
        "mean": main and main.mean,
        "sd": main and (main.sd or 0.0),
        **{key: spread and spread.mean for key, spread in spreads.items()},
        "sds": {key: spread and (spread.sd or 0.0) for key, spread in spreads.items()},
    }
    if group.runs and not experiment.clusters:
        facts["per_class"] = joined(group.runs).summary()["per_class"]
        facts["accuracy_on_other_rows"] = accuracy_on_new_rows(group)
    return facts


def _pair_facts(pair: Pair) -> dict[str, Any]:
    keys = ("a", "b", "test", "difference", "p", "p_adjusted", "verdict", "only_right")
    facts = {key: getattr(pair, key) for key in keys}
    per_seed = list(map(_pair_facts, pair.per_seed))
    return facts | {"significant": pair.is_significant, "per_seed": per_seed}
