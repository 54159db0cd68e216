import numpy as np
import pytest

from core.errors import LabError
from core.letters import LetterSettings, letters

PLAIN = LetterSettings(count=2, noise=0, shift=0, smallest=1, thickest=0)


def drawn(image):
    return ["".join(".#"[pixel] for pixel in row) for row in image.astype(int)]


def test_plain_letters():
    data = letters((5, 5), PLAIN)
    assert [data.schema.classes[label] for label in data.labels] == ["X", "O"]
    assert drawn(data.images[0]) == ["#...#", ".#.#.", "..#..", ".#.#.", "#...#"]
    assert drawn(data.images[1]) == [".###.", "#...#", "#...#", "#...#", ".###."]


@pytest.mark.parametrize("shape", [(7, 15), (15, 7), (28, 28)])
def test_letters_fill_any_shape(shape):
    cross, ring = letters(shape, PLAIN).images
    middle = (shape[0] // 2, shape[1] // 2)
    assert cross.shape == shape
    assert (cross[0, 0], cross[-1, -1], cross[middle]) == (True, True, True)
    assert (ring[0, 0], ring[0, middle[1]], ring[middle]) == (False, True, False)


def test_the_seed_decides():
    first, again, other = (letters((10, 10), LetterSettings(seed=seed)) for seed in (1, 1, 2))
    assert (first.cells == again.cells).all()
    assert len(np.unique(np.concatenate([first.cells, other.cells]), axis=0)) == 200


def test_noise_is_the_share_of_pixels_flipped():
    clean, noisy = (letters((20, 20), LetterSettings(noise=noise)) for noise in (0, 0.2))
    assert (clean.cells != noisy.cells).mean() == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize("shift", [0, 3])
def test_shift_bounds_how_far_a_letter_moves(shift):
    settings = LetterSettings(noise=0, shift=shift, smallest=0.2, count=400)
    whole = [
        image
        for image in letters((31, 31), settings).images
        if image.sum() == image[1:-1, 1:-1].sum()
    ]
    furthest = max(np.abs(np.argwhere(image).mean(axis=0) - 15).max() for image in whole)
    assert furthest == pytest.approx(shift, abs=0.6)


@pytest.mark.parametrize(
    ("shape", "count", "message"), [((2, 9), 1, "too small"), ((99, 99), 10**6, "Ask for fewer")]
)
def test_impossible_requests(shape, count, message):
    with pytest.raises(LabError, match=message):
        letters(shape, LetterSettings(count=count))
