"""What a user may choose about a perceptron."""

from dataclasses import dataclass
from typing import Literal

from core.scaling import Scale, scale_setting
from core.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class PerceptronSettings(Settings):
    features: int = setting(
        100,
        "Features",
        "How many random features look at an image, each at 4 pixels. A table uses its columns.",
        least=1,
        most=100_000,
    )
    epochs: int = setting(
        1000,
        "Most epochs",
        "Training ends after a pass with no mistake, or after this many passes.",
        least=1,
        most=1_000_000,
    )
    order: Literal["auto", "file", "shuffled"] = setting(
        "auto",
        "Order",
        "The order of the examples: as in the file, or shuffled afresh for each epoch. "
        "Auto keeps images in file order and shuffles a table.",
    )
    scale: Scale = scale_setting()
    start: Literal["zero", "random"] = setting(
        "zero",
        "First weights",
        "All zero, or drawn at random between −0.5 and 0.5.",
        advanced=True,
    )
    rate: float = setting(
        1.0,
        "Learning rate",
        "A mistake adds or subtracts the features times this. "
        "From zero weights it only scales the weights.",
        least=0.0001,
        most=1000,
        advanced=True,
    )
