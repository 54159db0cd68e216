from dataclasses import replace

import numpy as np
import pytest

from core.dataset import Dataset
from core.errors import LabError
from core.evaluation.splits import Holdout
from core.image_sets import GENERATED, letter_classes, with_images, with_letters
from core.letters import LetterSettings, letters
from core.readers.reading import Reading
from core.sources import Source, open_source
from tests.support import real_file

BLANK = np.zeros((1, 10, 10), dtype=bool)


@pytest.fixture
def xo():
    return open_source("sample:xo")


def sizes(source):
    return len(source.split.train), len(source.split.test)


@pytest.mark.parametrize(
    ("to", "wanted"), [("training", (101, 100)), ("test", (100, 101)), ("new test", (100, 1))]
)
def test_an_image_goes_where_it_is_sent(xo, to, wanted):
    changed = with_images(xo, BLANK, ["O"], to)
    part = changed.split.train if to == "training" else changed.split.test
    assert sizes(changed) == wanted
    assert (part.images[-1].any(), part.schema.classes[part.labels[-1]]) == (False, "O")
    assert (changed.sample, changed.train.paths, sizes(xo)) == (None, (), (100, 100))


def test_a_new_class_has_one_code_in_both_parts(xo):
    changed = with_images(with_images(xo, BLANK, ["dot"], "test"), BLANK, ["bar"], "training")
    train, test = changed.split.train, changed.split.test
    assert train.schema.classes == test.schema.classes == ("X", "O", "dot", "bar")
    assert (train.labels[-1], test.labels[-1]) == (3, 2)


def test_held_out_images_stay_held_out(xo):
    held = replace(xo, holdout=Holdout(150))
    changed = with_images(held, BLANK, ["X"], "training")
    assert sizes(changed) == (151, 50)
    assert (changed.split.test.cells == held.split.test.cells).all()


def test_images_without_classes_can_be_joined_by_one_with_a_class():
    changed = with_images(Source("s", Reading(Dataset.of_images(BLANK))), BLANK, ["a"], "training")
    assert changed.split.train.labels.tolist() == [-1, 0]


@pytest.mark.parametrize("name", ["", "two words", "a.b", "?"])
def test_a_class_that_pbm_cannot_hold_is_refused(xo, name):
    with pytest.raises(LabError, match="one word"):
        with_images(xo, BLANK, [name], "test")


def test_another_size_is_refused(xo):
    with pytest.raises(LabError, match="one size"):
        with_images(xo, BLANK[:, 1:], ["X"], "test")


def test_generated_images_take_the_given_names_and_keep_their_notice(xo):
    changed = with_letters(xo, LetterSettings(count=4), ("O", "X"), keep_test=False)
    assert changed.split.test.labels.tolist() == [1, 0, 1, 0]
    assert with_images(changed, BLANK, ["X"], "training").notices == (GENERATED,)
    assert sizes(with_letters(xo, LetterSettings(count=4), ("X", "O"), True)) == (100, 104)


def test_which_class_is_x_is_guessed_by_name_and_then_by_sight():
    made = letters((9, 14), LetterSettings())
    for names, guess in [("qp", ("q", "p")), ("ox", ("x", "o"))]:
        assert letter_classes(Dataset.of_images(made.images, names, made.labels)) == guess
    assert letter_classes(Dataset.of_images(made.images, "qp", 1 - made.labels)) == ("p", "q")


def test_the_course_calls_x_yes():
    assert letter_classes(open_source(real_file("course/image.data")).all_rows) == ("Yes", "other")
