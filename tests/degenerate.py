"""Files at the edge of what can be learnt from."""


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


DEGENERATE = {
    "one row": lines("x,y,class", [(1, 2, "a")]),
    "only a class": lines("class", "aabb"),
    "constant columns": lines("x,colour,class", [(1, "red", c) for c in "aabab"]),
    "all missing": lines("x,y,class", [("?", "", c) for c in "aabab"]),
    "one column missing": lines("x,y,class", [("?", n, c) for n, c in enumerate("aaabb")]),
    "no class in any row": lines("x,y,class", [(n, n * n, "?") for n in range(5)]),
    "huge": lines(
        "x,y,class",
        [(x, y, c) for x, c in (("-1e308", "a"), ("1e308", "b"), ("1.7e308", "b")) for y in (1, 2)],
    ),
    "tiny": lines("x,class", [("0", "a"), ("0", "a"), ("5e-324", "b"), ("1e-323", "b")]),
    "infinite": lines("x,y,class", [("inf", 1, "a"), ("-inf", 2, "b"), (3, 3, "a"), (4, 4, "b")]),
    "500 classes": lines("x,class", [(n // 2 + n % 2 / 9, f"c{n // 2}") for n in range(1000)]),
    "all distinct": lines("word,x,class", [(f"w{n}", n % 7, "ab"[n % 7 > 3]) for n in range(60)]),
}
