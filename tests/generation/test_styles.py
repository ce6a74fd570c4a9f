import re
from collections import Counter

import pytest
from generation.real_formats import real_format
from support import REPO
from survey.fixtures import spec_of

from judgepack.diagnostics import SpecError
from judgepack.generation.generate import generate
from judgepack.generation.style import NAMED_SHAPES, Style, style_named
from judgepack.validation.reader import Reader

EVERYTHING = spec_of(
    """\
t
repeat t:
  n m k
  a[n]
  b[n]
  s:word
  repeat n - 1:
    x y
  repeat m:
    u v
  repeat 5:
    g[7]:char
  repeat 20:
    one of op:
      1 l r
      2
""",
    """\
1 <= t <= 2
4 <= n <= 30
1 <= m <= 100
1 <= k <= 10^18
-10^9 <= a, b <= 10^9
s matches "[a-z]{1,40}"
tree(n, x, y)
simple(n, u, v)
g in ".#"
1 <= l <= r <= n
""",
)


def values_in(*shapes, spec=EVERYTHING, words=()):
    return Reader(spec).read(generate(spec, 1, style_named(shapes, None, spec), words=words))


@pytest.mark.parametrize(
    "shape", sorted({s for kind in NAMED_SHAPES.keys() - {"guarantees"} for s in NAMED_SHAPES[kind]})
)
def test_every_shape_is_legal_and_documented(shape):
    assert values_in(shape)["t"] == 2
    assert f"`{shape}`" in (REPO / "docs" / "generation.md").read_text()


def test_shapes_combine_and_can_name_one_variable():
    values = values_in("star", "whole", "a: sorted", "palindrome", "empty")
    (a, *_), (b, *_), (s, *_) = values["a"], values["b"], values["s"]
    assert a == sorted(a) != a[::-1]
    assert b == b[::-1] and s == s[::-1]
    assert max(Counter(values["x"][0] + values["y"][0]).values()) == len(a) - 1
    assert {pair for pair in zip(values["l"][0], values["r"][0], strict=True) if pair[0]} == {(1, len(a))}
    assert set(values["g"][0]) == {"......."}


@pytest.mark.parametrize("top", [10**9, 2**64 - 1, 10**30])
def test_counting_steps_by_ones_in_a_range_of_any_width(top):
    spec = spec_of("n\na[n]", f"1 <= n <= 3\n0 <= a <= {top}")
    up, down = (generate(spec, 1, style_named([shape], None, spec)) for shape in ("counting-up", "counting-down"))
    assert (up, down) == (b"3\n0 1 2\n", b"3\n%d %d %d\n" % (top, top - 1, top - 2))


def test_text_can_be_built_from_the_samples():
    text = values_in("sample-words", words=["cat", "dog"], spec=spec_of("s:word", "len(s) == 30"))["s"]
    assert re.fullmatch("(cat|dog){10}", text)


def test_a_requested_test_is_as_large_as_it_may_be():
    values = values_in(
        spec=spec_of("t\nrepeat t:\n  n\n  a[n]", "1 <= t <= 500\n1 <= n <= 100\n0 <= a <= 1\ntotal(n) <= 700")
    )
    assert values["n"] == [100] * 7


@pytest.mark.parametrize(
    ("shape", "message"),
    [("sortd", "did you mean `sorted`"), ("maze", "a shape for grids"), ("b: sorted", "`b` is not a name")],
)
def test_a_shape_that_does_not_apply_is_an_error(shape, message):
    with pytest.raises(SpecError, match=message):
        style_named([shape], None, real_format("anti-nim"))


def test_a_requested_grid_keeps_both_sides_long():
    values = values_in(spec=real_format("many-grids"))
    assert (values["n"], values["m"]) == ([1000], [1000])


@pytest.mark.parametrize(
    "graph",
    [
        "tree(n, u, v)",
        "path(n, u, v)",
        "acyclic(n, u, v)",
        "acyclic(n, u -> v)\nsimple(n, u -> v)",
        "acyclic(n, u -> v)\nsimple(n, u, v)\nconnected(n, u, v)",
        "connected(n, u -> v)",
        "bipartite(n, u, v)\nsimple(n, u, v)",
        "simple(n, u, v)\nu < v",
        "simple(n, u -> v)\nu < v",
        "1 <= u, v <= n\nu != v",
        "1 <= u < v <= n\ndistinct((u, v))",
    ],
)
def test_laying_a_graph_between_its_endpoints_keeps_it_legal(graph):
    spec = spec_of("n m s t\nrepeat m:\n  u v w", f"1 <= s, t <= n <= 12\n0 <= m <= 40\n2 <= w <= 99\n{graph}")
    for seed, shape in enumerate(NAMED_SHAPES["graphs"] * 3):
        Reader(spec).read(generate(spec, seed, Style(graphs=shape, asks=True), tries=3))


@pytest.mark.parametrize(
    ("pairs", "most"),
    [("1 <= l <= r <= n", "n*(n+1)/2"), ("1 <= r <= l <= n", "n*(n+1)/2"), ("1 <= l, r\nl + r <= n", "n*(n-1)/2")],
)
@pytest.mark.parametrize("shape", ["random", "short", "long"])
def test_distinct_pairs_can_fill_a_triangle(pairs, most, shape):
    spec = spec_of("n m\nrepeat m:\n  l r", f"2 <= n <= 120\n1 <= m <= {most}\n{pairs}\ndistinct((l, r))")
    values = Reader(spec).read(generate(spec, 1, Style(size="largest", ranges=shape), tries=1))
    assert (values["n"], values["m"]) == (120, eval(most, {"n": 120}))


@pytest.mark.parametrize(("rule", "root"), [("1 <= p[i] <= i", 1), ("0 <= p[i] < i", 0), ("-1 <= p[i] < i - 1", -1)])
def test_a_list_of_parents_takes_the_shapes_of_trees_wherever_it_counts_from(rule, root):
    spec = spec_of("n\np[n]", f"1 <= n <= 50\n{rule}")
    assert values_in("star", spec=spec)["p"] == [root] * 50
    assert values_in("path", spec=spec)["p"] == list(range(root, root + 50))
