import pytest

from core.export.latex import as_latex, escaped
from core.export.tables import Table
from tests.typesetting import compiled_log


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("R&D_50%", r"R\&D\_50\%"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("<=50K", r"\textless{}=50K"),
        ("Äpfel naïve", r"\"{A}pfel na\"{\i}ve"),
        ("e\u0301", r"\'{e}"),
        ("--prune", "-{}-prune"),
        ("[1]", "{[}1{]}"),
        ("two\n\nlines", "two  lines"),
        ("中", "{[}U+4E2D{]}"),
    ],
)
def test_text_stays_text(text, latex):
    assert escaped(text) == latex


def test_a_table_has_rules_a_caption_and_undefined_scores():
    latex = as_latex(Table(["class", "recall"], [["a", 0.5], ["b", None]], "Scores"))
    assert "\\caption{Scores}\n\\begin{tabular}{lr}\n\\toprule\nclass & recall \\\\" in latex
    assert "a & 0.5 \\\\\nb & undefined \\\\\n\\bottomrule" in latex


def test_any_character_compiles(tmp_path):
    codes = [*range(0x500), *range(0x1E00, 0x2300), 0x4E2D, 0x1F600]
    rows = [[chr(code) * 2, chr(code)] for code in codes]
    tables = [
        as_latex(Table(["a<b", "#"], rows[at : at + 300], "50% of $"))
        for at in range(0, len(rows), 300)
    ]
    source = tmp_path / "table.tex"
    body = "\\clearpage\n".join(tables)
    source.write_text(
        "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n"
        + body
        + "\\end{document}",
        encoding="ascii",
    )
    assert "Output written" in compiled_log(source)
