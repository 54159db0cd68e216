import csv
import re
from dataclasses import replace
from html.parser import HTMLParser
from itertools import combinations
from xml.etree import ElementTree

import pytest

from core.experiments.axes import Axis
from core.experiments.measures import MEASURES
from core.experiments.outcome import Outcome
from core.experiments.plan import Experiment
from core.experiments.protocols import Protocol
from core.experiments.runner import completed, run
from core.experiments.studies import Study, ready_made
from core.reports.charts import Curves, DotPlot, HeatMap, charts, overview_chart
from core.reports.drawing.layout import on_page
from core.reports.drawing.tree import WIDEST, tree_drawing
from core.reports.folder import report_files, write_new_report, write_report
from core.sources import open_source
from tests.support import input_file
from tests.typesetting import compiled_log

IRIS = open_source("sample:iris")


def finished(study):
    return replace(study, outcomes=completed(study.outcomes, workers=1))


def swept(*vary, learners=("knn",), sources=(IRIS,)):
    axes = tuple(map(Axis.parse, vary))
    return run(Experiment(sources, learners, Protocol(folds=3), axes), workers=1)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def basics(tmp_path_factory):
    folder = tmp_path_factory.mktemp("basics")
    write_report(finished(ready_made("basics")), folder)
    return folder


def test_basics_covers_the_coursework(basics):
    text = (basics / "summary.txt").read_text(encoding="utf-8")
    for fact in (
        *("68/75 = 90.7%", "72/75 = 96.0%", "Each prediction", "stratified 5-fold", "SSE: 6.998"),
        *("100 to train and 37 to test", "--prune chi2", "Converged after", "Weight"),
        *("10×10 pixels", "Iris-setosa (25)", "“On unseen rows” leaves out"),
    ):
        assert fact in text
    assert re.findall(r"(?m)^(\d+) .*\*", text) == ["28", "34", "53", "59", "60", "64", "75"]


def test_the_page_stands_alone(basics):
    page = Page(basics / "report.html")
    assert {"svg", "table"} <= page.tags
    assert not {"script", "link", "img"} & page.tags
    assert all(link.startswith("#") for link in page.links)


def test_the_paper_compiles_within_its_margins_with_no_bitmaps(basics):
    log = compiled_log(basics / "latex" / "report.tex")
    assert "Overfull" not in log
    assert "Column widths have changed" not in log
    assert "pk>" not in log
    assert b"/Subtype /Image" not in (basics / "latex" / "report.pdf").read_bytes()


def test_users_text_stays_text_in_every_file(tmp_path):
    source = replace(open_source(input_file("markup.csv")), name="=Äpfel_<i>中 50%$.csv")
    plan = Experiment((source, IRIS), ("tree", "knn"), Protocol(folds=2), shows_models=True)
    write_report(finished(Study.of(plan)), tmp_path)
    page = Page(tmp_path / "report.html")
    assert "i" not in page.tags
    assert {"<=50K", source.name} <= set(page.texts)
    assert 'a<b = say "hi"' in "".join(page.texts)
    for figure in (tmp_path / "figures").iterdir():
        ElementTree.parse(figure)
    for sheet in (tmp_path / "csv").iterdir():
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]
    assert r"=\"{A}pfel\_\textless{}i" in (tmp_path / "latex/report.tex").read_text("ascii")
    compiled_log(tmp_path / "latex" / "report.tex")


def test_many_pairs_become_a_matrix_with_every_verdict_in_the_appendix():
    learners = tuple(f"knn --k {k}" for k in range(1, 6))
    text = dict(report_files(Study("Many", (swept(learners=learners),))))["summary.txt"]
    body, appendix = text.split("Every verdict\n")
    assert "(6) baseline" in body
    assert appendix.count("is significantly better than baseline") == 5


@pytest.mark.parametrize("name", ["basics", "trees", "ga"])
def test_a_study_that_never_ran_says_so(name):
    assert "Only 0 of" in dict(report_files(ready_made(name)))["report.html"]


def test_the_trees_and_ga_studies_hold_what_they_promise():
    (trees,) = (outcome.experiment for outcome in ready_made("trees").outcomes)
    assert trees.source_names == ["votes", "monks-1", "monks-2", "monks-3", "mushroom", "splice"]
    grown = {(of.settings.criterion, of.settings.prune) for of in trees.variants[:6]}
    assert (len(grown), trees.variants[6].learner.name) == (6, "evolve")
    sweeps = [outcome.experiment for outcome in ready_made("ga").outcomes]
    for sweep in sweeps:
        sweep.check()
        assert sweep.protocol.rows == "training"
    assert sweeps[0].axes == (Axis("population", ("10", "100", "1000")),)


def test_a_learners_settings_are_listed_once():
    assert dict(report_files(ready_made("ga")))["summary.txt"].count("textbook GA (evolve") == 1


def test_the_trees_study_keeps_a_test_file_though_another_data_set_has_none():
    (outcome,) = ready_made("trees", [IRIS, replace(IRIS, test=None)]).outcomes
    assert [outcome.experiment.method(source).split(";")[0] for source in (0, 1)] == [
        *("75 training rows and 75 test rows", "52 training rows and 23 test rows")
    ]


def test_basics_takes_the_parts_that_fit_the_users_files():
    study = finished(ready_made("basics", [open_source(input_file("markup.csv"))]))
    learners = {text.split()[0] for of in study.outcomes for text in of.experiment.learners}
    assert learners == {"knn", "tree"}


def test_the_authors_discussion_outlives_a_new_report(tmp_path):
    study, discussion = Study("Small", (swept(),)), tmp_path / "latex" / "discussion.tex"
    write_report(study, tmp_path)
    discussion.write_text("Mine.")
    write_report(study, tmp_path)
    assert discussion.read_text() == "Mine."


def test_a_new_report_never_replaces_an_old_one(tmp_path):
    study = Study("Small", (swept(),))
    names = [write_new_report(study, tmp_path).name for _ in range(2)]
    assert names == ["ml-lab-report", "ml-lab-report-2"]


@pytest.mark.parametrize(
    ("vary", "kind"),
    [
        ((), DotPlot),
        (("scale=range,none",), DotPlot),
        (("k=1,3",), Curves),
        (("train-size=",), Curves),
        (("k=1,3", "scale=range,none"), HeatMap),
    ],
)
def test_the_first_chart_suits_the_sweep_even_before_it_runs(vary, kind):
    outcome = swept(*vary)
    for shown in (outcome, Outcome(outcome.experiment)):
        assert type(charts(shown, 0, MEASURES["accuracy"])[0]) is kind


def test_runs_that_are_not_drawn_do_not_stretch_the_scale():
    outcome = swept("train-size=", learners=("knn", "knn --k 3", "tree"))
    chart = charts(outcome, 0, MEASURES["accuracy"])[0]
    before = on_page(chart).words
    chart.curves[0].marks[0].dots.append((0.0, outcome.runs[0].place))
    assert on_page(chart).words == before
    assert "dots" not in chart.key


def test_a_heat_map_puts_each_mean_in_its_own_cell():
    outcome = swept("k=1,5,40", "scale=range,none")
    chart = charts(outcome, 0, MEASURES["accuracy"])[0]
    means = {group.variant.point: group.spread("accuracy").mean for group in outcome.groups[0]}
    for scale, marks in chart.rows:
        assert [mark.mean for mark in marks] == [means[k, scale] for k in chart.columns]


@pytest.mark.parametrize("vary", [(), ("k=1..40",), ("k=1,10,90", "scale=range,none")])
def test_words_stay_on_the_page_and_off_each_other(vary):
    outcome = swept(*vary, sources=(IRIS, replace(IRIS, name="a very long name " * 9)))
    for measure in outcome.measures:
        for chart in [*charts(outcome, 0, measure), overview_chart(outcome, measure)]:
            assert_legible(on_page(chart))


@pytest.mark.parametrize("sample", ["iris", "hepatitis", "monks-2", "mushroom", "splice"])
def test_a_trees_picture_fits_and_accounts_for_every_leaf(sample):
    plan = Experiment((open_source(f"sample:{sample}"),), ("tree",), Protocol(kind="test"))
    tree = run(plan, workers=1).runs[0].tree
    drawing = tree_drawing(tree, 680)
    assert_legible(drawing)
    assert drawing.width <= WIDEST
    text = "\n".join(words.text for words in drawing.words)
    drawn, folded = re.findall(r"(?m)^\d+/\d+$", text), re.findall(r"(\d+) leaves", text)
    assert len(drawn) + sum(map(int, folded)) == tree.leaves
    assert len(folded) == sum(line.is_dashed for line in drawing.lines)


def test_of_many_trees_each_learners_smallest_is_drawn():
    grown = (f"tree --max-depth {depth}" for depth in (3, 1, 2))
    outcome = swept(learners=(*grown, "evolve --population 10 --generations 5"))
    page = dict(report_files(Study("Trees", (outcome,))))["report.html"]
    drawn = re.findall(r"The model of (.*?) on iris, fold 1", page)
    assert sorted(drawn) == ["evolve --population 10 --generations 5", "tree --max-depth 1"]


def assert_legible(drawing):
    boxes = []
    for words in (words for words in drawing.words if not words.is_upright):
        width = drawing.text_width(words.text)
        left = words.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[words.anchor]
        assert 0 <= left <= drawing.width - width, words
        boxes.append((left, left + width, words.at[1], words.text))
    for a, b in combinations(boxes, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or abs(a[2] - b[2]) >= 11, (a, b)
