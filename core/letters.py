"""Make images of the letters X and O, each with its own place, size, stroke and noise."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Bools, Floats
from core.dataset import Dataset
from core.errors import require
from core.settings import Settings, setting

LETTERS = ("X", "O")
SMALLEST_SIDE = 3
MOST_PIXELS = 20_000_000
_THINNEST = 0.55  # half a stroke, in pixels; any thinner and a line has gaps


@dataclass(frozen=True, kw_only=True)
class LetterSettings(Settings):
    count: int = setting(100, "Images", "How many to make; X and O take turns.", least=1)
    noise: float = setting(0.04, "Noise", "The chance that a pixel is flipped.", most=0.5)
    shift: float = setting(1.5, "Shift", "How many pixels a letter may be off centre.", most=100)
    smallest: float = setting(
        0.65,
        "Smallest size",
        "A letter's width and height lie between this share of the image and the whole of it.",
        least=0.2,
        most=1,
    )
    thickest: float = setting(
        0.18,
        "Thickest stroke",
        "A stroke lies between one pixel and this share of the image's shorter side.",
        most=0.4,
    )


def letters(shape: tuple[int, ...], settings: LetterSettings) -> Dataset:
    """Images of the given height and width, with the classes X and O in turn."""
    height, width = shape
    require(
        min(shape) >= SMALLEST_SIDE,
        f"Images of {width}×{height} pixels are too small to tell an X from an O.",
    )
    require(
        settings.count * height * width <= MOST_PIXELS,
        f"{settings.count:,} images of {width}×{height} would pass the limit of "
        f"{MOST_PIXELS:,} pixels. Ask for fewer.",
    )
    random = np.random.default_rng(settings.seed)
    labels = np.arange(settings.count) % len(LETTERS)
    images = np.array([_letter(LETTERS[label], shape, settings, random) for label in labels])
    return Dataset.of_images(images, LETTERS, labels)


def _letter(
    letter: str, shape: tuple[int, ...], settings: LetterSettings, random: np.random.Generator
) -> Bools:
    middle = (np.array(shape) - 1) / 2
    centre = middle + random.uniform(-settings.shift, settings.shift, 2)
    radii = middle * random.uniform(settings.smallest, 1, 2)
    half_stroke = random.uniform(_THINNEST, max(_THINNEST, settings.thickest * min(shape) / 2))
    down = np.arange(shape[0])[:, None] - centre[0]
    across = np.arange(shape[1])[None, :] - centre[1]
    distance = (_distance_to_cross if letter == "X" else _distance_to_ring)(down, across, radii)
    return (distance <= half_stroke) ^ (random.random(shape) < settings.noise)


def _distance_to_cross(down: Floats, across: Floats, radii: Floats) -> Floats:
    """By symmetry, the distance to the one arm that runs from the centre to the corner `radii`."""
    down, across = np.abs(down), np.abs(across)
    along = np.minimum((down * radii[0] + across * radii[1]) / (radii @ radii), 1)
    return np.asarray(np.hypot(down - along * radii[0], across - along * radii[1]))


def _distance_to_ring(down: Floats, across: Floats, radii: Floats) -> Floats:
    """The distance to the ellipse, measured along the ray from its centre."""
    angle = np.arctan2(down / radii[0], across / radii[1])
    return np.asarray(np.hypot(down - radii[0] * np.sin(angle), across - radii[1] * np.cos(angle)))
