from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron as Judge

from core.dataset import Dataset, Feature, Schema
from core.errors import LabError
from core.letters import LetterSettings, letters
from core.perceptron.features import PixelFeatures
from core.perceptron.model import decide
from core.perceptron.replay import Moment, Stepper
from core.perceptron.settings import PerceptronSettings
from core.perceptron.training import Training, fit
from core.perceptron.watching import check_history, snapshots
from core.perceptron.working import Working
from core.sources import open_source
from tests.support import real_file, table


def literal_features(image, described):
    def matches(feature):
        connections = zip(feature["rows"], feature["columns"], feature["signs"], strict=True)
        return sum(image[row][column] == black for row, column, black in connections)

    return [1, *(int(matches(feature) >= 3) for feature in described)]


def literal_training(examples, labels, weights, rate, orders):
    """The textbook, in exact fractions. Yields (epoch, row, signs, weights) after each example."""
    classes = sorted(set(labels))
    weights = [[Fraction(weight) for weight in unit] for unit in weights]
    for epoch, order in enumerate(orders, 1):
        any_mistake = False
        for row in order:
            signs, values = [], [Fraction(value) for value in examples[row]]
            for unit, own in enumerate(weights):
                says_yes = sum(w * value for w, value in zip(own, values, strict=True)) > 0
                sign = int(labels[row] == classes[unit]) - int(says_yes)
                weights[unit] = [w + sign * rate * x for w, x in zip(own, values, strict=True)]
                signs.append(sign)
            any_mistake |= any(signs)
            yield epoch, row, signs, np.array(weights, dtype=float)
        if not any_mistake:
            return


def random_images(seed, count, shape=(3, 4), classes=2):
    random = np.random.default_rng(seed)
    labels = random.permutation(np.arange(count) % classes)
    return Dataset.of_images(random.random((count, *shape)) < 0.5, "abcd"[:classes], labels)


image_sets = st.builds(
    random_images,
    seed=st.integers(0, 999),
    count=st.integers(4, 30),
    shape=st.sampled_from([(2, 2), (1, 5), (3, 4), (6, 3)]),
    classes=st.integers(2, 4),
)
any_settings = st.builds(
    PerceptronSettings,
    features=st.integers(1, 12),
    epochs=st.integers(1, 4),
    order=st.sampled_from(["file", "shuffled"]),
    start=st.sampled_from(["zero", "random"]),
    rate=st.sampled_from([1.0, 0.1, 2.5]),
    seed=st.integers(0, 99),
)


def literal_run(training):
    settings, data = training.settings, training.train
    described = training.features.summary(data.schema)
    examples = [literal_features(image, described) for image in data.images.tolist()]
    orders = [training.order(epoch) for epoch in range(1, settings.epochs + 1)]
    start, rate = training.start.steps * settings.rate, Fraction(str(settings.rate))
    return list(literal_training(examples, data.labels.tolist(), start, rate, orders))


@given(image_sets, any_settings)
def test_training_equals_the_textbook(data, settings):
    shown, model = literal_run(Training(data, settings)), fit(data, settings)
    last_epoch, _, _, weights = shown[-1]
    assert model.weights == pytest.approx(weights)
    assert model.epochs == last_epoch
    assert model.updates == sum(np.count_nonzero(signs) for _, _, signs, _ in shown)
    assert model.converged == (not any(any(signs) for _, _, signs, _ in shown[-len(data) :]))
    assert model.still_wrong == (model.predict(data) != data.labels).sum()
    model.check()


def walk(step, moment, stride, known):
    moments = [moment]
    while (moment := step(moment, stride, known)) is not moments[-1]:
        moments.append(moment)
    return moments


@given(image_sets, any_settings, st.sampled_from(["example", "mistake", "epoch"]))
def test_stepping_follows_the_textbook_both_ways(data, settings, stride):
    training = Training(data, settings)
    epochs = [training.start, *training.epochs()]
    stepper, known = Stepper(training), [epochs[0], epochs[-1]]
    moments = walk(stepper.forward, Moment(epochs[0]), stride, known)
    examples = [moment.example for moment in moments if moment.example]
    is_stop = {"example": lambda signs: True, "mistake": any, "epoch": lambda signs: False}[stride]
    shown = [each for each in literal_run(training) if is_stop(each[2])]
    for ours, (_, row, signs, weights) in zip(examples, shown, strict=True):
        assert (ours.row, ours.signs.tolist()) == (row, signs)
        assert ours.after * settings.rate == pytest.approx(weights)
    ends = [moment.epoch.steps.tolist() for moment in moments if not moment.example]
    assert ends == [epoch.steps.tolist() for epoch in epochs]
    backwards = walk(stepper.back, moments[-1], stride, known)[::-1]
    assert [each.steps.tolist() for each in backwards] == [each.steps.tolist() for each in moments]


def test_a_long_history_is_thinned_but_keeps_its_start_and_its_end():
    xor = table("pqqp", a=[0, 0, 1, 1], b=[0, 1, 0, 1])
    history = snapshots(Training(xor, PerceptronSettings(epochs=5001, order="file")))
    numbers = [snapshot.epoch.number for snapshot in history]
    assert (numbers[:1001], numbers[-1]) == (list(range(1001)), 5001)
    assert len(numbers) < 2500


def test_the_working_agrees_with_the_model():
    data, settings = random_images(3, 30, classes=3), PerceptronSettings(epochs=2, rate=0.1)
    model, training = fit(data, settings), Training(data, settings)
    for row, predicted in enumerate(model.predict(data)):
        working = Working.of(training, model.steps, data.take(slice(row, row + 1)))
        assert working.predicted == predicted
        assert working.sums == pytest.approx(working.shares.sum(axis=1))


@given(st.integers(0, 999), st.integers(2, 3))
def test_a_table_equals_the_textbook_in_exact_fractions(seed, classes):
    """Thirds are not exact in binary, and their sums are often exactly 0 by hand."""
    cells = np.random.default_rng(seed).integers(4, size=(14, 2))
    cells[:2] = [[0, 0], [3, 3]]
    data = table([*"abc"[:classes] * 7][:14], x=cells[:, 0].tolist(), y=cells[:, 1].tolist())
    examples = [[1, *(Fraction(cell, 3) for cell in row)] for row in cells.tolist()]
    model = fit(data, PerceptronSettings(epochs=6, order="file"))
    start = np.zeros_like(model.weights)
    *_, last = literal_training(examples, data.labels.tolist(), start, 1, [range(14)] * 6)
    assert model.weights == pytest.approx(last[-1])


@pytest.mark.parametrize("classes", [2, 3])
def test_it_equals_scikit_learn_where_no_sum_is_zero(classes):
    data = random_images(1, 700, (8, 8), classes)
    settings = PerceptronSettings(features=500, epochs=5, start="random")
    training = Training(data, settings)
    judge = Judge(max_iter=5, tol=None, shuffle=False, fit_intercept=False)
    labels = data.labels if classes > 2 else data.labels == 0
    judge.fit(training.values, labels, coef_init=training.start.steps)
    model, unseen = fit(data, settings), random_images(2, 2500, (8, 8), classes)
    assert model.weights == pytest.approx(judge.coef_)
    judged = judge.predict(model.features.of(unseen))
    assert (model.predict(unseen) == (judged if classes > 2 else ~judged)).all()


def test_and_by_hand():
    data = table("ynnn", a=[1, 1, 0, 0], b=[1, 0, 1, 0])
    training = Training(data, PerceptronSettings(order="file"))
    first, *_ = training.epochs()
    assert (first.steps.tolist(), first.mistakes) == ([[-1, 0, 0]], 3)
    assert training.count_wrong(first.steps) == 1  # not the 3 mistakes made on the way
    assert fit(data, training.settings).predict(data).tolist() == [0, 1, 1, 1]


def test_ties():
    assert decide(np.array([[0.0], [1.0]]), np.array([3, 5])).tolist() == [5, 3]
    assert decide(np.array([[-1, 0.3, 0.1 + 0.2]]), np.array([0, 2, 4])).tolist() == [2]


@given(st.integers(0, 999), st.sampled_from([(2, 2), (1, 4), (3, 9)]))
def test_a_feature_has_four_distinct_pixels(seed, shape):
    features = PixelFeatures.draw(shape, 30, np.random.default_rng(seed))
    assert all(len(set(pixels)) == 4 for pixels in features.pixels.tolist())
    assert features.pixels.max() < shape[0] * shape[1]


@given(image_sets, st.integers(0, 17))
def test_a_feature_fires_when_three_of_its_pixels_match(data, count):
    features, some = Training(data, PerceptronSettings()).features, data.take(slice(count))
    described = features.summary(data.schema)
    literal = [literal_features(image, described) for image in some.images.tolist()]
    assert features.of(some).tolist() == literal


def test_weights_are_projected_onto_the_pixels_that_they_want():
    pixels, black = np.array([[0, 1, 2, 5], [0, 1, 3, 4]]), np.array([[1, 0, 1, 1], [1, 1, 0, 1]])
    features = PixelFeatures((2, 3), pixels, black > 0)
    assert features.onto_pixels(np.array([9.0, 2, 1])).tolist() == [[3, -1, 2], [-1, 1, 2]]
    assert features.using(1).tolist() == [1, 2]
    assert features.describe(1, None) == "(0,0) black, (0,1) white, (0,2) black, (1,2) black"


def test_from_zero_the_rate_only_scales_the_weights():
    data = letters((10, 10), LetterSettings())
    whole, tenth = (fit(data, PerceptronSettings(rate=rate)) for rate in (1.0, 0.1))
    assert tenth.weights == pytest.approx(whole.weights / 10)
    assert (whole.notices, tenth.epochs) == ((), whole.epochs)
    assert "only scales the weights" in tenth.notices[0]


def test_images_keep_their_order_and_a_table_is_shuffled_each_epoch():
    images = Training(random_images(0, 20), PerceptronSettings())
    rows = Training(table("ab" * 10, x=list(range(20))), PerceptronSettings())
    assert images.order(1).tolist() == sorted(rows.order(1)) == list(range(20))
    assert len({tuple(order) for order in (images.order(1), rows.order(1), rows.order(2))}) == 3


def test_it_can_go_on_from_an_epoch():
    training = Training(random_images(0, 60), PerceptronSettings(epochs=8, order="shuffled"))
    epochs = list(training.epochs())
    *_, last = training.epochs(after=epochs[2])
    assert (last.number, last.steps.tolist()) == (8, epochs[-1].steps.tolist())


def test_equal_features_with_different_classes_are_pointed_out():
    images = np.array(random_images(0, 4).images)
    images[3] = images[0]
    data = Dataset.of_images(images, "ab", [0, 0, 1, 1])
    model = fit(data, PerceptronSettings(epochs=20))
    wrong = (model.predict(data) != data.labels).sum()
    assert model.outcome == f"Not converged after 20 epochs: {wrong} images still wrong"
    assert model.notices[0].startswith("Images 1 and 4 have equal features but different classes")


def test_only_the_values_and_classes_of_the_training_rows_count():
    data = table("rpqp", colour=["green", "red", "blue", "red"], size=[9, 1, np.nan, 3])
    model = fit(data.take(slice(1, None)), PerceptronSettings())
    names = [feature["name"] for feature in model.summary()["features"]]
    assert (names, model.class_names) == (["colour = red", "colour = blue", "size"], ["p", "q"])
    assert model.features.of(data).tolist()[::2] == [[1, 0, 0, 4], [1, 0, 1, 0.5]]
    assert model.predict(data)[1:].tolist() == [1, 2, 1]


@pytest.mark.parametrize(
    "column", [[5, 5, 5, 5], [np.nan] * 4, [0, 1e308, 1, 2], ["a", "b", "c", "d"]]
)
def test_degenerate_columns(column):
    data = table("ppqq", odd=column, x=[0, 1, 5, 6])
    assert fit(data, PerceptronSettings()).predict(data).tolist() == [0, 0, 1, 1]


def test_five_hundred_classes():
    names = [f"c{label}" for label in range(500)]
    data = table(names, x=names)
    assert fit(data, PerceptronSettings(epochs=3)).steps.shape == (500, 501)


@pytest.mark.parametrize(
    ("data", "features", "message"),
    [
        (table("pp", x=[1, 2]), 1, "class p, and a perceptron needs two classes"),
        (random_images(0, 4, (1, 3)), 1, "only 3×1"),
        (random_images(0, 2000), 100_000, "limit of 100,000,000 values"),
    ],
)
def test_impossible_requests(data, features, message):
    with pytest.raises(LabError, match=message):
        fit(data, PerceptronSettings(features=features))


@pytest.mark.parametrize("other", [random_images(0, 4, (4, 3)), table("ab", x=[1, 2])])
def test_other_shapes_are_refused(other):
    with pytest.raises(LabError, match="only images of 4×3"):
        fit(random_images(0, 8), PerceptronSettings()).predict(other)


def test_a_damaged_model_is_refused():
    images = fit(random_images(0, 8), PerceptronSettings())
    rows = fit(table("ab", x=["u", "v"]), PerceptronSettings())
    pixels, columns = images.pixel_features, rows.column_features
    for damaged in (
        replace(images, steps=images.steps[:, 1:]),
        replace(images, steps=images.steps * np.nan),
        replace(images, classes=np.array([0, 2])),
        replace(images, pixel_features=None),
        replace(images, pixel_features=replace(pixels, pixels=pixels.pixels + 1)),
        replace(rows, column_features=replace(columns, codes=columns.codes + 1)),
        replace(rows, schema=Schema((Feature("y"),), "class", ("a", "b"))),
    ):
        with pytest.raises(LabError):
            damaged.check()


def test_a_damaged_history_is_refused():
    data = random_images(0, 30)
    model, history = (
        fit(data, PerceptronSettings()),
        [*snapshots(Training(data, PerceptronSettings()))],
    )
    check_history(history, model, data)
    narrow = replace(history[0], epoch=replace(history[0].epoch, steps=model.steps[:, 1:]))
    for damaged in (history[1:], history[::-1], [narrow, *history[1:]]):
        with pytest.raises(LabError, match="epochs do not fit"):
            check_history(damaged, model, data)


def epochs_to_converge(features):
    data = open_source(real_file("course/image.data")).split.train
    models = [fit(data, PerceptronSettings(features=features, seed=seed)) for seed in range(200)]
    return np.array([model.epochs if model.converged else np.inf for model in models])


def test_the_course_images_with_100_features():
    epochs = epochs_to_converge(100)
    assert (epochs <= 100).mean() >= 0.96
    assert 48 <= np.median(epochs) <= 62


def test_the_course_images_with_50_features():
    epochs = epochs_to_converge(50)
    assert 0.1 <= (epochs <= 100).mean() <= 0.25
    assert (epochs <= 1000).mean() > 0.9
    assert 150 <= np.median(epochs) <= 200
