"""The perceptron, its tab and the image generator."""

import subprocess
import sys
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import Perceptron

from core.dataset import Dataset, Feature, Schema
from core.letters import LetterSettings, letters
from core.perceptron.settings import PerceptronSettings
from core.perceptron.training import Training, fit
from core.readers.reading import Reading
from core.readers.writers import pbm_bytes
from core.sources import Source
from gui_lab.app import application
from gui_lab.tabs.perceptron import PerceptronTab
from gui_lab.views.pictures import picture_bytes
from gui_lab.workspace import Workspace
from tests.benchmarks.harness import best_seconds, raced, timed
from tests.benchmarks.watching import watched

# images, their side, features
SIZES = ((100, 10, 100), (1000, 28, 100), (10_000, 28, 1000))


def xo(count, side, noise=0.1, seed=7):
    return letters(
        (side, side), LetterSettings(count=count, shift=side / 6, noise=noise, seed=seed)
    )


def ten_patterns(count):
    random = np.random.default_rng(7)
    patterns, labels = random.random((10, 28, 28)) < 0.3, random.integers(10, size=count)
    noise = random.random((count, 28, 28)) < 0.38
    return Dataset.of_images(patterns[labels] ^ noise, "0123456789", labels)


def numbers(count):
    cells, labels = make_classification(count, 20, n_informative=10, random_state=7)
    features = tuple(Feature(f"x{column}") for column in range(20))
    return Dataset.of(Schema(features, "class", ("a", "b")), cells, labels)


def race(what, data, features=1000, wanted_lead=1):
    """The same epochs in file order. Our time includes making the features; the peer's does not."""
    settings = PerceptronSettings(features=features, epochs=50, order="file")
    epochs, values = fit(data, settings).epochs, Training(data, settings).values
    peer = Perceptron(max_iter=epochs, tol=None, shuffle=False, fit_intercept=False)
    ours = best_seconds(lambda: fit(data, settings))
    theirs = best_seconds(lambda: peer.fit(values, data.labels))
    return raced(f"{what}, {epochs} epochs", ours, "scikit-learn", theirs, wanted_lead)


def core_rows():
    large = "10,000 images of 28×28, 1,000 features"
    yield race(f"{large}: X and O", xo(10_000, 28))
    yield race(f"{large}: X and O too noisy to part", xo(10_000, 28, noise=0.25))
    yield race(f"{large}: ten classes", ten_patterns(10_000))
    for count, side, features in SIZES[:2]:
        what = f"{count:,} images of {side}×{side}, {features} features"
        yield race(what, xo(count, side), features, None)
    yield race("A table of 10,000 × 20 that cannot be parted", numbers(10_000), wanted_lead=None)
    yield timed("Generate 10,000 images of 28×28", best_seconds(lambda: xo(10_000, 28), 1))


def command_rows():
    def seconds(*words):
        command = [sys.executable, *words]
        return best_seconds(lambda: subprocess.run(command, check=True, capture_output=True))

    floor = 3 * seconds("-c", "import numpy")
    with TemporaryDirectory() as folder:
        for count, side, features in SIZES:
            data, path = xo(count, side), Path(folder, "images.pbm")
            path.write_bytes(pbm_bytes(data))
            training = best_seconds(partial(fit, data, PerceptronSettings(features=features)), 1)
            taken = seconds("-m", "gui_lab", "perceptron", path, "--features", str(features))
            limit = floor + training if count == 100 else None
            yield timed(f"Command on {count:,} images", taken, limit)


def gaps_while_training(tab):
    """Until the run has been played, or for two seconds of that."""
    limit = perf_counter() + 2

    def is_over():
        return not tab.is_running("train") and (tab.timeline.is_at_last or perf_counter() > limit)

    return watched(tab.train, is_over).gaps


def tab_rows(app, name, train, test, features):
    workspace = Workspace()
    source = workspace.add(Source(name, Reading(train), Reading(test)))
    tab = PerceptronTab(workspace)
    tab.resize(1280, 670)
    tab.form.show_settings(PerceptronSettings(features=features, epochs=200))

    def shown(act, repeats=5):
        return median(best_seconds(lambda: (act(), app.processEvents()), 1) for _ in range(repeats))

    yield timed(
        f"{name}: first picture", shown(lambda: (tab.show_source(source), tab.show()), 1), 0.25
    )
    gaps = gaps_while_training(tab)
    yield timed(
        f"{name}: event-loop gap while training, 99th percentile", np.percentile(gaps, 99), 0.033
    )
    yield timed(f"{name}: … at worst", gaps.max(), 0.1)
    places = cycle(range(len(tab.timeline.snapshots))[-4:-1])
    yield timed(f"{name}: scrub", shown(lambda: tab.timeline.go_to(next(places))), 0.033)
    yield timed(f"{name}: select", shown(lambda: tab.selection.select([next(places)])), 0.033)
    tab.stride.setCurrentText("mistake")
    yield timed(f"{name}: first step by mistake", shown(tab.playback.step.click, 1), 0.1)
    if train.schema.image_shape:
        tab.views.images.subset.setCurrentText("Test")
        yield timed(
            f"{name}: scrub, on test images", shown(lambda: tab.timeline.go_to(next(places))), 0.033
        )
        tab.images.tools.draw.click()
        yield timed(
            f"{name}: draw a pixel", shown(lambda: tab.views.grid.press(next(places))), 0.033
        )
    yield timed(
        f"{name}: export as PNG", best_seconds(lambda: picture_bytes(tab.picture(), ".png"), 1)
    )
    workspace.jobs.shut_down()
    tab.close()


def rows():
    yield from core_rows()
    yield from command_rows()
    app = application()
    for count, side, features in SIZES:
        train, test = xo(count, side), xo(count, side, seed=8)
        yield from tab_rows(app, f"Tab, {count:,} images", train, test, features)
    yield from tab_rows(app, "Tab, table of 10,000", numbers(10_000), numbers(1000), 1)
