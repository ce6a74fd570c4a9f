"""What the picture of an input shows, read back from its SVG."""

import re
from xml.etree import ElementTree

import pytest
from survey.fixtures import spec_of

from judgepack.statements.drawings import picture
from judgepack.validation.reader import Reader

EDGES = "n m\nrepeat m:\n  u v"
POINTS = "n\nrepeat n:\n  x y"


def drawn(layout, constraints, data):
    spec = spec_of(layout, constraints)
    return picture(spec, Reader(spec).read(data.encode()))


def parts(found, tag):
    return ElementTree.fromstring(found.svg).findall(f"{{http://www.w3.org/2000/svg}}{tag}")


def spots(text):
    return [complex(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def nearest(found, spot, colour="#2e3440"):
    texts = [each for each in parts(found, "text") if each.get("fill") == colour]
    return min(texts, key=lambda each: abs(complex(float(each.get("x")), float(each.get("y"))) - spot)).text


def edges(found):
    ends = [spots(path.get("d"))[::2] for path in parts(found, "path")]
    return [tuple(int(nearest(found, end)) for end in pair) for pair in ends]


def test_the_largest_small_tree_among_the_cases_is_drawn():
    path = "".join(f"{vertex} {vertex + 1}\n" for vertex in range(1, 99))
    layout = "t\nrepeat t:\n  n\n  repeat n-1:\n    u v"
    found = drawn(layout, "tree(n, u, v)", f"3\n2\n1 2\n4\n1 2\n3 1\n3 4\n99\n{path}")
    assert (found.case, edges(found)) == (2, [(1, 2), (3, 1), (3, 4)])
    assert 'aria-label="tree"' in found.svg


@pytest.mark.parametrize(("layout", "constraint"), [("n\np[2..n]", "1 <= p[i] < i"), ("n\np[n-1]", "1 <= p[i] <= i")])
def test_a_list_of_parents_is_a_tree(layout, constraint):
    assert edges(drawn(layout, constraint, "4\n1 1 3\n")) == [(1, 2), (1, 3), (3, 4)]


def test_arrows_point_at_targets_if_any_property_is_directed():
    found = drawn(EDGES, "simple(0..n-1, u, v)\nacyclic(0..n-1, u -> v)", "4 2\n2 0\n2 1\n")
    assert [nearest(found, spots(head.get("points"))[0]) for head in parts(found, "polygon")] == ["0", "1"]
    assert len(parts(found, "circle")) == 4


def test_each_weight_is_on_its_own_edge_even_between_the_same_vertices():
    found = drawn("n m\nrepeat m:\n  u v w", "connected(n, u -> v)", "3 4\n1 2 70\n2 1 80\n2 3 90\n3 1 60\n")
    middles = [(a + 2 * b + c) / 4 for a, b, c in (spots(path.get("d")) for path in parts(found, "path"))]
    assert [nearest(found, middle, "#0072b2") for middle in middles] == ["70", "80", "90", "60"]


def test_values_stand_beside_their_vertices():
    found = drawn("n\na[n]\nrepeat n-1:\n  u v", "tree(n, u, v)", "3\n70 80 90\n1 2\n1 3\n")
    centres = [complex(float(each.get("cx")), float(each.get("cy"))) for each in parts(found, "circle")]
    beside = {nearest(found, centre): nearest(found, centre + 20, "#d55e00") for centre in centres}
    assert beside == {"1": "70", "2": "80", "3": "90"}


@pytest.mark.parametrize("rule", ["distinct((min(u, v), max(u, v)))", ""])
def test_loops_are_drawn(rule):
    found = drawn(EDGES, f"1 <= u, v <= n\n{rule}", "3 2\n1 2\n3 3\n")
    assert edges(found) == [(1, 2)]
    assert [each.get("fill") for each in parts(found, "circle")].count("none") == 1


@pytest.mark.parametrize(("wall", "rule"), [("#", 'g in "# <"'), ("*", 'g in "* <"\nconnected(g != "*")')])
def test_a_grid_has_dark_walls_and_its_marks_stay_text(wall, rule):
    found = drawn("n m\nrepeat n:\n  g[m]:char", rule, "2 3\n #<\n   \n".replace("#", wall))
    assert [cell.get("fill") for cell in parts(found, "rect")[1:4]] == ["#fff", "#2e3440", "#e69f00"]
    assert [text.text for text in parts(found, "text")] == ["<"]


def test_only_a_polygon_is_joined():
    data = f"3\n0 0\n{10**18} 0\n0 {10**18 // 2}\n"
    (outline,) = parts(drawn(POINTS, "0 <= x, y <= 10^18\nconvex_polygon(x, y)", data), "polygon")
    assert spots(outline.get("points")) == [120j, 240 + 120j, 0]
    huge = drawn(POINTS, "", data.replace("000", "0" * 60))
    assert (len(parts(huge, "circle")), parts(huge, "polygon")) == (3, [])


def test_intervals_and_brackets():
    found = drawn("n\nrepeat n:\n  l r", "1 <= l <= r <= 9\ndisjoint(l, r)", "2\n4 4\n1 2\n")
    bars = [(bar.get("x"), bar.get("width")) for bar in parts(found, "rect") if bar.get("fill") == "#0072b2"]
    assert bars == [("180", "60"), ("0", "120")]
    (profile,) = parts(drawn("s:word", "balanced(s)", "([])\n"), "polyline")
    assert [spot.imag for spot in spots(profile.get("points"))] == [0, -12, -24, -12, 0]


def test_plain_numbers_have_no_picture():
    assert drawn("n\nrepeat n:\n  a b", "", "2\n1 2\n3 4\n") is None
