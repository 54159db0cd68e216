import shlex

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.errors import LabError
from core.export.commands import command_line, learner_text, parse_learner
from core.learners import MODULES, learner_named


def values_of(option):
    if option.choices:
        return st.sampled_from(option.choices)
    kinds = {
        bool: st.booleans,
        str: lambda: st.sampled_from(["", "5,3;6,2", "-1, 2; 3, 4"]),
        int: lambda: st.integers(int(option.least), int(option.most)),
        float: lambda: st.floats(option.least, option.most),
    }
    return kinds[option.kind]() | (st.none() if option.optional else st.nothing())


@pytest.mark.parametrize("name", MODULES)
@given(data=st.data())
def test_any_settings_survive_being_written_as_flags(name, data):
    learner = learner_named(name)
    chosen = {option.name: values_of(option) for option in learner.settings.options()}
    try:
        settings = learner.settings(**data.draw(st.fixed_dictionaries({}, optional=chosen)))
    except LabError:
        assume(False)
    assert parse_learner(learner_text(learner, settings))[1] == settings


def test_only_what_differs_from_the_nearest_preset_is_named():
    learner = learner_named("evolve")
    settings = learner.settings.from_preset("textbook", population=37)
    assert learner_text(learner, settings) == "evolve --preset textbook --population 37"
    assert learner_text(learner, learner.settings()) == "evolve"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("forest", "no learner called 'forest'"),
        ("knn --k 0", "k must be a whole number from 1"),
        ("knn --k 1.5", "k must be a whole number"),
        ("knn --k", "--k needs a value"),
        ("knn --scale log", "scale must be one of range"),
        ("knn --depth 3", "no setting called 'depth'"),
        ("tree --significance nan", "significance must be a number"),
        ("evolve --preset quick", "The presets are best and textbook"),
    ],
)
def test_a_bad_learner_is_refused_with_its_cause(text, cause):
    with pytest.raises(LabError, match=cause):
        parse_learner(text)


@given(st.lists(st.text(st.characters(exclude_characters="\0", codec="utf-8")), max_size=4))
def test_a_command_keeps_users_text_as_text(words):
    pytest.importorskip("posix")
    assert shlex.split(command_line(words)) == ["ml-lab", *words]
