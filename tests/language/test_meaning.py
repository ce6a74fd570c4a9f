"""What each spelling means, shown by inputs that it accepts and refuses. In an input, `/` ends a line."""

import pytest
from survey.fixtures import spec_of

from judgepack.language.parse import extend, source_lines
from judgepack.language.write import write_input
from judgepack.validation.reader import Reader

ARRAY = "n\na[n]"
TWO = "n m\na[n]\nb[m]"
ROWS = "n m\nrepeat m:\n  u v"
GRID = "n m\nrepeat n:\n  g[m]:char"
MATRIX = "n\nrepeat n:\n  a[n]"
CASES = "t\nrepeat t:\n  n\n  a[n]"
QUERIES = "n q\nrepeat q:\n  one of op:\n    1 l r\n    2 l\n    3 k b[k]\n    4"

MEANINGS = [
    ("n m", "1 <= n, m <= 9", ["1 9", "9 1"], ["10 1", "1 0"]),
    ("n m", "1 <= n <= 9, 1 <= m <= 3", ["9 1"], ["9 4"]),
    ("n m", "n <= 5, m <= 3", ["5 3"], ["6 3", "5 4"]),
    ("a b c", "1 <= a, b, c <= 3", ["1 2 3"], ["4 1 1", "1 4 1", "1 1 0"]),
    ("n u v", "1 <= u, v <= n, u != v", ["2 1 2"], ["2 2 2", "2 3 1", "2 1 0"]),
    ("n a b", "-n <= a, b <= n", ["2 -2 2"], ["2 3 0", "2 0 -3"]),
    ("a b", "a, b in (1, 5)", ["1 5"], ["1 2", "2 1"]),
    ("s:word t:word", "1 <= |s|, |t| <= 2", ["a bc"], ["abc d", "a bcd"]),
    ("a b c d", "(a, b) != (c, d)", ["1 2 1 3", "1 2 3 2"], ["1 2 1 2"]),
    ("n", "n == -10^2", ["-100"], ["100"]),
    ("n", "n = 2**3**2", ["512"], ["64"]),
    ("n", "１ ≤ n ≤ ２×10^{2} && n ≠ 7 || n = −1", ["200", "-1"], ["201", "7"]),
    ("n", "n <= 1e18 + 1", [str(10**18 + 1)], [str(10**18 + 2)]),
    ("n", "n < 1" + "0" * 5000, ["9" * 5000], ["1" + "0" * 5000]),
    ("n m", "m <= n*(n-1)/2 + 1/2", ["3 3"], ["3 4"]),
    ("n m", "n // m == -2 and n % m == 1", ["-3 2"], ["-2 2", "1 0"]),
    ("x:decimal", "10^-6 <= x < 0.5\ndecimals(x) <= 6", ["0.000001", "0.499999"], ["0", "0.5", "0.1000000"]),
    ("n", "n not in (2, 4) and n in 1..5", ["1", "5"], ["2", "6"]),
    ("s:word", 's in ("add", "del") # not "#"', ["add"], ["a"]),
    ("s:word", 's in ("add")', ["add"], ["a"]),
    ("s:line", 's matches "(a+ )*\\d"', ["aa a 1"], ["aa a", ""]),
    (ARRAY, "n == 1 and a <= 1", ["1/1"], ["0/", "1/2"]),
    (ARRAY, "1 <= a_i <= n", ["2/1 2"], ["2/1 3"]),
    (ARRAY, "a_i < a_{i+1} and a_n == 3", ["2/1 3"], ["2/3 3", "2/1 2"]),
    (ARRAY, "a <= 99\nprime(a)", ["2/2 97"], ["1/1", "2/2 91"]),
    (ARRAY, "n <= 99\na[i] == 0 if not prime(i)", ["3/0 5 5"], ["1/5"]),
    (ARRAY, "a[i] != a[j] if i != j", ["3/3 1 2"], ["3/1 2 1"]),
    (ARRAY, "a[i] != a[j] if 2 <= i < j <= n", ["3/1 2 1"], ["3/1 2 2"]),
    (ARRAY, "a[i] <= a[j] if 1 <= i < j <= n", ["3/1 1 2"], ["3/1 2 1"]),
    (ARRAY, "a[j] < a[i] if i < j", ["2/2 1"], ["2/1 2"]),
    (ARRAY, "a[i] <= a[j] if i != j", ["2/1 1"], ["2/1 2"]),
    ("n\nx[n]\ny[n]", "(x[i], y[i]) != (x[j], y[j]) if i < j", ["2/1 1/1 2"], ["2/1 1/2 2"]),
    (QUERIES, "sum(l) <= l + r <= n", ["3 2/1 1 2/2 1"], ["3 2/1 1 2/2 3"]),
    (ARRAY, "a[i] <= a[i+1]", ["3/1 1 2", "0/"], ["3/1 2 1"]),
    (ARRAY, "a[i-1] < i", ["2/1 2"], ["2/1 3"]),
    (ARRAY, "a[i] == a[n+1-i]", ["3/1 2 1"], ["3/1 2 2"]),
    (ARRAY, "a[a[i]] == i", ["2/2 1", "1/5"], ["2/2 2"]),
    (ARRAY, "a[i] != a[j] if i < j", ["2/1 2"], ["3/1 2 1"]),
    (ARRAY, "a <= a[1]", ["2/2 1"], ["2/1 2"]),
    (ARRAY, "2 * a[i] <= sum(a)", ["2/1 1"], ["2/1 2"]),
    (ARRAY, "a[i] >= sum(a[j] if j < i)", ["3/1 1 2"], ["3/1 2 2"]),
    (ARRAY, "a[j] <= a[i] for j in 1..i", ["3/1 1 2"], ["3/1 2 1"]),
    (ARRAY, "max(a) > 0", ["0/", "2/0 1"], ["1/0"]),
    (ARRAY, "permutation(a + 1)", ["2/1 0"], ["2/1 2"]),
    (ARRAY, "distinct(a if a != 0)", ["3/0 0 1"], ["3/1 0 1"]),
    (ARRAY, "count(a == x) == 2 for x in 1..n // 2", ["4/1 2 2 1"], ["4/1 2 2 2"]),
    (ARRAY, "count(a == a[i]) <= 2 for i in 1..n", ["3/1 1 2"], ["3/1 1 1"]),
    (ARRAY, "len(a) == 2", ["2/5 5"], ["1/5"]),
    (TWO, "a[i] <= b[i]", ["2 1/1 9/1"], ["1 1/2/1"]),
    (TWO, "a[i] < b[j]", ["2 1/1 2/3"], ["2 2/1 3/2 4"]),
    (TWO, "a[i] != b[j]", ["2 2/1 1/2 2", "0 1//1", "1 0/1/"], ["2 1/1 2/2", "1 2/1/2 1"]),
    (TWO, "b[i] != a[j + 1]", ["2 1/1 2/3"], ["2 1/1 2/1", "2 1/1 2/2"]),
    (TWO, "a[i] != b[j] if a[i] > 0 and j > 1", ["2 2/0 1/1 0"], ["2 2/0 1/0 1"]),
    (TWO, "a[i] != b[j] if i < j", ["2 2/1 2/1 2"], ["2 2/1 2/2 1"]),
    (TWO, "a[i] != b[j] if 1 / b[j] > 0", ["0 1//0"], ["1 1/1/0"]),
    (TWO, "a[a[i]] != b[j]", ["2 1/5 2/5"], ["2 1/5 1/5"]),
    (ROWS, "(u[i], v[i]) != (v[j], u[j])", ["0 2/1 2/2 3"], ["0 2/1 2/2 1", "0 1/1 1"]),
    (QUERIES, "l[i] != r[j]", ["0 3/2 1/4/1 1 2"], ["0 3/2 2/4/1 1 2"]),
    (MATRIX + "\nr[n]", "a[i][j] != r[k]", ["2/1 2/3 4/5 6"], ["2/1 2/3 4/5 3"]),
    (TWO, "sum(a[i]) == sum(b[i])", ["2 1/1 2/3"], ["2 1/1 2/1"]),
    (TWO, "count(a[i] == b) > 0", ["2 1/1 2/2"], ["2 2/1 2/2 3"]),
    (TWO, "1 <= a[i], b[i] <= 2", ["2 1/1 2/2"], ["2 1/1 3/2"]),
    (ROWS, "u[i] == i and v[i] == i+1", ["3 2/1 2/2 3"], ["3 2/1 2/1 3"]),
    (ROWS, "distinct((u[i], v[i]))", ["0 2/1 1/1 2"], ["0 2/1 2/1 2"]),
    (ROWS, "distinct(u, v, n)", ["0 2/1 2/1 2"], ["1 1/1 2"]),
    (ROWS, "tree(n, u[i], v[i])", ["3 2/1 2/3 2"], ["3 2/1 2/2 1", "2 1/1 3"]),
    (ROWS, "acyclic(0..n-1, u -> v)", ["3 3/0 1/1 2/0 2"], ["2 2/0 1/1 0"]),
    ("n\np[2..n]", "tree(n, i, p[i])", ["3/3 1", "1/"], ["3/3 2", "0/"]),
    (GRID, 'count(g[i][j] == "S") == 1', ["2 2/S./.."], ["2 2/S./S."]),
    (GRID, 'count(g == "S") == 1', ["2 2/S./S."], ["2 2/S./.."]),
    (GRID, 'g matches "[.#]+"', ["1 2/.#"], ["1 2/.S"]),
    (GRID, 'g[1][j] == "#"', ["2 2/##/.."], ["2 2/#./#."]),
    (MATRIX, "a[i][j] == a[j][i]", ["2/1 2/2 3"], ["2/1 2/3 3"]),
    (MATRIX, "a[i][i] == 0", ["2/0 2/2 0"], ["2/0 2/2 1"]),
    (MATRIX + "\nr[n]", "r[i] == sum(a[i][j])", ["2/1 2/3 4/3 7"], ["2/1 2/3 4/4 6"]),
    (MATRIX + "\nr[n]", "r[i] == sum(a[j][i])", ["2/1 2/3 4/4 6"], ["2/1 2/3 4/3 7"]),
    (CASES, "sum(a) <= 3\ntotal(a) <= 5", ["2/1/3/2/1 1"], ["1/2/2 2", "2/1/3/1/3"]),
    (CASES, "total(a == 0) <= 1", ["2/1/0/1/1"], ["2/1/0/1/0"]),
    (CASES, "count(n > 1) <= 1", ["2/1/0/2/1 1"], ["2/2/0 0/2/1 1"]),
    (QUERIES, "1 <= l <= r <= n", ["3 3/1 1 3/2 3/4"], ["3 1/2 4", "3 1/2 0", "3 1/1 2 1"]),
    (QUERIES, "l <= n if op == 1", ["1 1/2 5"], ["1 1/1 5 5"]),
    (QUERIES, "l <= 1 and b <= 2", ["0 2/2 1/3 1 2"], ["0 1/2 2", "0 1/3 1 3"]),
    (QUERIES, "sum(b) > 0", ["0 2/4/3 1 1"], ["0 1/3 0", "0 1/3 1 0"]),
    (QUERIES, "sum(l) <= 2", ["0 3/2 1/4/1 1 9"], ["0 2/2 2/1 1 9"]),
    ('one of op:\n  "add" x\n  "ask me"', 'x > 0 if op == "add"', ["add 1", "ask me"], ["add 0", "ask"]),
    ('repeat c until "0 0":\n\ta b', "c <= 1", ["0 0", "0 1/0 0"], ["0 1", "1 1/1 1/0 0"]),
    ('repeat c until eof:\n  n\n  repeat n:\n    ""\n  -1', "c == 1", ["2///-1"], ["2//-1"]),
    ("n\nk[n]\nrepeat sum(k):\n  x", "", ["2/1 1/5/5"], ["2/1 1/5"]),
    ("l r\na[l..r]", "a[i] == i", ["3 4/3 4"], ["3 4/1 2"]),
]


def file(text):
    return (text.replace("/", "\n") + "\n").encode()


@pytest.mark.parametrize(("layout", "constraints", "legal", "illegal"), MEANINGS, ids=lambda each: str(each)[:30])
def test_meaning(layout, constraints, legal, illegal):
    spec = spec_of(layout, constraints)
    reader = Reader(spec)
    for data in map(file, legal):
        assert write_input(spec, reader.read(data)) == data
    assert [text for text in illegal if reader.accepts(file(text))] == []


def test_bounds_are_the_links_that_can_be_reached():
    spec = spec_of("n m x:decimal\na[n]", "1 <= n, m <= 2*10^5\n0 < x <= 1\nn > a if m == 1\nm != 3\nn <= 2*10^5")
    labels = ["1 <= n", "n <= 2*10^5", "1 <= m", "m <= 2*10^5", "x <= 1", "n > a if m == 1"]
    assert [bound.label for bound in spec.bounds] == labels
    assert (spec.bounds[-1].smaller.variable.name, spec.bounds[-1].strict) == ("a", True)


def test_extending_keeps_what_was_there():
    spec = spec_of(ARRAY, "1 <= a <= n <= 100")
    small = extend(spec, source_lines("n <= 5", "--where"))
    assert (small.constraints[:1], small.bounds[:3], small.axes) == (spec.constraints, spec.bounds, spec.axes)
    assert (small.ranges["a"].high, spec.ranges["a"].high) == (5, 100)
    assert small.text != spec.text == spec_of("\ufeffn # size\r\n\r\na[n]\r\n", "1 <= a <= n <= 100 # all").text


@pytest.mark.parametrize(
    ("layout", "constraints", "has_cases"),
    [
        (CASES, "", True),
        ("T\nrepeat T:\n  a b", "", True),
        ("repeat c until eof:\n  a b", "", True),
        ("q\nrepeat q:\n  n\n  a[n]", "total(n) <= 9", True),
        ("q\nrepeat q:\n  n\n  a[n]", "", False),
        ("n\nrepeat n:\n  s:word", "total(len(s)) <= 9", False),
        ("t k\nrepeat t:\n  a", "", False),
        ("t\nrepeat t:\n  a\nk", "", False),
    ],
)
def test_cases(layout, constraints, has_cases):
    assert (spec_of(layout, constraints).cases is not None) == has_cases
