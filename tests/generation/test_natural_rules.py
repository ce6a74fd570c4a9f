"""Rules that statements often give, and that random data hardly ever meets."""

import pytest
from survey.fixtures import spec_of

from judgepack.generation.generate import compose
from judgepack.generation.style import MANY, Style
from judgepack.validation.reader import Reader

TWO_LISTS = "n\na[n]\nb[n]"
CASES = "t\nrepeat t:\n  n\n  a[n]\n  b[n]"
WORDS = 's matches "[a-z]{1,10}"\nt matches "[a-z]{1,10}"'


def largest(layout, constraints, seed=1, **shapes):
    """The values of a test of full size, which must be legal and as asked."""
    spec = spec_of(layout, constraints)
    made = compose(spec, seed, Style(**{"size": "largest", "cases": 1, **shapes}))
    assert made.shortfall is None
    return Reader(spec).read(made.data)


@pytest.mark.parametrize("arrays", ["random", "max", "few-values"])
@pytest.mark.parametrize(
    "constraints",
    [
        "1 <= a, b <= 10^9\na[i] != b[j]",
        "-10^18 <= a, b <= 10^18\nb[i] != a[j]",
        "0 <= a, b <= 10^30\na[i] != b[j]",
        "0 <= a, b <= 10^9\na[i] != b[j] if a[i] != 0",
        "1 <= a, b <= 2 * n\ndistinct(a)\ndistinct(b)\na[i] != b[j]",
        "1 <= a, b <= 2 * n\nincreasing(a)\nincreasing(b)\na[i] != b[j]",
        "1 <= a, b <= 2 * n\nincreasing(a)\nincreasing(-b)\ncount(a[i] == b[j]) == 0 for j in 1..n",
    ],
)
def test_two_lists_share_no_value(constraints, arrays):
    values = largest(TWO_LISTS, f"1 <= n <= 5000\n{constraints}", arrays=arrays)
    assert values["n"] == 5000
    assert set(values["a"]) & set(values["b"]) <= {0}


def test_each_case_avoids_only_its_own_values():
    rules = "1 <= t <= 300\nn == 4\n-3 <= a, b <= 4\ndistinct(a)\ndistinct(b)\na[i] != b[j]"
    values = largest(CASES, rules, cases=MANY)
    assert [sorted(a + b) for a, b in zip(values["a"], values["b"], strict=True)] == [[*range(-3, 5)]] * 300


def test_two_lists_share_no_point():
    rules = "1 <= n <= 5000\n1 <= x, y, p, q <= 300\n(x[i], y[i]) != (p[j], q[j])"
    values = largest("n\nrepeat n:\n  x y\nrepeat n:\n  p q", rules)
    assert values["n"] == 5000
    assert {*zip(values["x"], values["y"], strict=True)}.isdisjoint(zip(values["p"], values["q"], strict=True))


@pytest.mark.parametrize("texts", ["random", "one-letter"])
def test_two_lists_share_no_word(texts):
    values = largest("n\ns[n]:word\nt[n]:word", f"1 <= n <= 3000\n{WORDS}\ns[i] != t[j]", texts=texts)
    assert values["n"] == 3000
    assert set(values["s"]).isdisjoint(values["t"])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", ["distinct(s)\nt[1] == s[1]\nt[n] == s[n]", 's[1] == "start"', "s[i] == t[i]"])
def test_words_that_must_be_equal_get_one_length(rules, seed):
    values = largest("n\ns[n]:word\nt[n]:word", f"2 <= n <= 3000\n{WORDS}\n{rules}", seed)
    assert values["n"] == 3000


@pytest.mark.parametrize("arrays", ["random", "min", "max"])
@pytest.mark.parametrize(
    "rules",
    [
        "max(a) - min(a) == n",
        "distinct(a)\nmax(a) - min(a) == n",
        "increasing(a)\nmax(a) == min(a) + n",
        "max(a) - min(a) <= 1000",
        "max(a) <= 2 * min(a)",
        "max(a) < min(b)",
    ],
)
def test_a_min_is_tied_to_a_max(rules, arrays):
    values = largest(TWO_LISTS, f"2 <= n <= 5000\n1 <= a, b <= 10^9\n{rules}", arrays=arrays)
    assert values["n"] == 5000
    if arrays == "random":
        assert len(set(values["a"])) > 500 < len(set(values["b"]))
    else:
        assert (1 if arrays == "min" else 10**9) in values["a"] + values["b"]


def test_each_case_has_a_min_of_its_own_or_no_values():
    rules = "1 <= t <= 300\n0 <= n <= 4\n1 <= a, b <= 10^9\nmax(a) - min(a) == n - 1"
    lists = largest(CASES, rules, size="random", cases=MANY)["a"]
    assert {len(a) for a in lists} == {0, 1, 2, 3, 4}
    assert len({min(a) for a in lists if a}) > 100


def test_a_list_is_no_longer_than_its_range_lets_it_spread():
    assert largest("n\na[n]", "2 <= n <= 5000\n1 <= a <= 100\nmax(a) - min(a) == n")["n"] == 99
