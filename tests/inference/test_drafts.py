"""Tests are drawn from a known spec, and the draft is compared with that spec."""

import pytest
import yaml

from judgepack.diagnostics import Rejected
from judgepack.generation.generate import generate
from judgepack.generation.planning.plan import plan
from judgepack.generation.style import Style, with_random_shapes
from judgepack.inference.drafting import infer
from judgepack.inference.rounding import as_written, rounded_high, rounded_low
from judgepack.language.parse import parse_spec, source_lines
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader


def spec_of(layout, constraints):
    return parse_spec(source_lines(layout, "input"), source_lines(constraints, "constraints"))


def draws(spec, seed, count=16):
    rng = Rng(seed)
    styles = [Style(size="largest", cases=3), Style(size="smallest", cases=1)]
    styles += [Style(size="large", cap=cap, cases=2) for cap in (3, 5, 9, 20)]
    styles += [with_random_shapes(Style(cap=12), rng) for _ in range(count - len(styles))]
    return [generate(spec, seed + index, style) for index, style in enumerate(styles)]


def planned_suite(spec):
    return [generate(spec, test.seed, test.style) for test in plan(spec)]


def drafted(tests, arbiter=None):
    """The draft, as a setter gets it by pasting the YAML."""
    inferred = infer([(f"{number}.in", test) for number, test in enumerate(tests, 1)], arbiter)
    keys = yaml.safe_load(inferred.yaml())
    return inferred, spec_of(keys["input"], keys.get("constraints", ""))


def rows(count):
    return b"".join(b"%d %d\n" % (10 + row * 7 % 13, 10 + row * 5 % 11) for row in range(count))


def texts(inferred):
    return [line.text for line in inferred.constraints]


KNOWN = {
    "permutation": ("n\na[n]\n", "1 <= n <= 200\npermutation(a)"),
    "tree": ("n\nrepeat n - 1:\n  u v w\n", "2 <= n <= 300\ntree(n, u, v)\n0 <= w <= 10^9"),
    "graph": (
        "n m\nrepeat m:\n  u v\n",
        "2 <= n <= 50\n1 <= m <= 200\nsimple(0..n-1, u, v)\nconnected(0..n-1, u, v)",
    ),
    "cases": ("t\nrepeat t:\n  n k\n  a[n]\n", "1 <= t <= 100\n1 <= k <= n <= 1000\nabs(a) <= 10^6\ntotal(n) <= 1000"),
    "ranges": ("n m\na[n]\nrepeat m:\n  u v\n", "1 <= n, m <= 100\n1 <= a <= 10^18\nsorted(a)\n1 <= u <= v <= n"),
    "two lists": ("n m\nrepeat m:\n  x\nrepeat n:\n  y\n", "1 <= n, m <= 60\n500 <= x <= 10^6\n0 <= y <= 9"),
    "grid": ("n m\nrepeat n:\n  s[m]:char\n", '1 <= n, m <= 30\ns in ".#S"\ncount(s[i][j] == "S") == 1'),
    "queries": (
        'n\nrepeat n:\n  one of op:\n    "add" x y\n    "ask" z\n',
        "1 <= n <= 100\n0 <= x, y <= 1000\n1 <= z <= 50",
    ),
    "closing line": ('repeat n until "0 0":\n  x y\n', "1 <= n <= 50\n1 <= x < y <= 1000"),
    "words": ("n\nrepeat n:\n  s:word\n", '1 <= n <= 40\ns matches "[A-Z][a-z]{0,9}"\ndistinct(s)'),
}


@pytest.mark.parametrize("name", KNOWN)
def test_with_a_validator_the_draft_means_what_the_spec_does(name):
    truth = spec_of(*KNOWN[name])
    inferred, draft = drafted(draws(truth, 1), Reader(truth).accepts)
    assert inferred.input == KNOWN[name][0]
    assert inferred.refused is None
    assert all(map(Reader(truth).accepts, draws(draft, 100, count=30))), inferred.yaml()
    assert all(map(Reader(draft).accepts, draws(truth, 200, count=30))), inferred.yaml()


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("permutation", {"1 <= n <= 200", "1 <= a <= n", "permutation(a)"}),
        ("tree", {"tree(n, u, v)", "1 <= u, v <= n", "0 <= w <= 10^9"}),
        ("ranges", {"sorted(a)", "1 <= u <= v <= n"}),
        ("graph", {"simple(0..n-1, u, v)", "connected(0..n-1, u, v)"}),
    ],
)
def test_without_a_validator_all_is_marked_as_observed(name, wanted):
    inferred, _ = drafted(draws(spec_of(*KNOWN[name]), 1, count=40))  # In fewer, false rules hold by chance.
    assert wanted <= set(texts(inferred)), inferred.yaml()
    assert {line.observed for line in inferred.constraints} == {"all"}


RULES = {
    "a sum of neighbours": ("a b c", "0 <= a, b, c <= 100\na + b + c <= 100", "a + b + c <= 100"),
    "a fixed sum": ("n\na[n]", "2 <= n <= 20\n0 <= a <= 100\nsum(a) == 100", "sum(a) == 100"),
    "a margin": ("n k\na[n]", "1 <= n <= 20\n12 <= k <= 50\n6 <= a <= k - 6", "6 <= a <= k - 6"),
    "a start and a length": (
        "n m\nrepeat m:\n  u v",
        "1 <= n, m <= 20\n1 <= u, v <= n\nu + v <= n + 1",
        "u + v <= n + 1",
    ),
    "two lists": ("n m\na[n]\nb[m]", "1 <= n, m <= 20\n1 <= a, b <= 1000\nmax(a) <= max(b)", "max(a) <= max(b)"),
    "parents": ("n\na[n - 1]", "2 <= n <= 20\ntree(n, i + 1, a[i])", "tree(n, i + 1, a[i])"),
    "two graphs": (
        "n m\nrepeat m:\n  u v\nrepeat m:\n  w c",
        "3 <= n <= 9\n1 <= m <= 20\nsimple(n, u, v)\nsimple(n, w, c)",
        "simple(n, w, c)",
    ),
    "a time of day": (
        "n\nrepeat n:\n  s:word",
        '1 <= n <= 20\ns matches "([01][0-9]|2[0-3]):[0-5][0-9]"',
        's matches "([01][0-9]|2[0-3]):[0-5][0-9]"',
    ),
    "an even area": ("a b", "2 <= a, b <= 100\na * b % 2 == 0", "a * b % 2 == 0"),
    "a last value": ("n\na[n]", "1 <= n <= 20\n0 <= a <= 9\na[n] > 0", "a[n] != 0"),
    "a free corner": (
        "k z n\nrepeat n:\n  x y",
        "2 <= k, z <= 100\n1 <= n <= 20\n1 <= x <= k\n1 <= y <= z\n(x, y) != (k, z)",
        "(x, y) != (k, z)",
    ),
    "ordered ends": (
        "n m\nrepeat m:\n  u v",
        "2 <= n <= 20\n1 <= m <= 30\n1 <= u < v <= n\nsimple(n, u, v)",
        "1 <= u < v <= n",
    ),
    "a huge number": ("n", "1 <= n <= 10^400", "1 <= n <= 10^400"),
}


@pytest.mark.parametrize("name", RULES)
def test_the_validator_accepts_the_planned_suite_of_the_draft(name):
    layout, rules, wanted = RULES[name]
    truth = spec_of(layout, rules)
    tests = [*draws(truth, 1), generate(truth, 1, Style(size="largest", numbers="max"))]
    inferred, draft = drafted(tests, Reader(truth).accepts)
    assert wanted in texts(inferred), inferred.yaml()
    assert all(map(Reader(truth).accepts, planned_suite(draft))), inferred.yaml()
    assert all(map(Reader(draft).accepts, planned_suite(truth))), inferred.yaml()


def test_a_bound_stays_at_the_tests_where_an_unknown_rule_lies_beyond_them():
    def arbiter(data):
        a, b = map(int, data.split())
        return 0 <= a <= 500 and 1 <= b <= 1000 and (a > 0 or b > 1)

    inferred, _ = drafted([b"1 1000\n", b"500 1\n", b"1 1\n", b"500 1000\n", b"38 720\n", b"7 7\n"], arbiter)
    assert inferred.refused is None
    assert [(line.text, line.observed) for line in inferred.constraints] == [
        ("1 <= a <= 500", "lower bound"),
        ("1 <= b <= 1000", ""),
    ]


def test_the_last_round_has_the_planned_tests_that_are_made_of_the_samples_words():
    truth = Reader(spec_of("s:word", 's matches "[a-z]{1,60}"'))
    tests = [("1.in", b"quiz\n"), ("2.in", b"a\n"), ("3.in", b"thebrownfoxjumpsoverlazydogs" * 2 + b"cake\n")]
    inferred = infer(tests, lambda data: truth.accepts(data) and b"quizquiz" not in data, words_for=lambda _: ["quiz"])
    assert b"quizquiz" in inferred.refused


def test_a_limit_on_words_does_not_pass_for_one_on_length():
    truth = Reader(spec_of("s:line", 's matches "[a-z]{1,9}( [a-z]{1,9}){0,99}"'))
    inferred, draft = drafted(
        [b"a\n", b"wonderful day\n", b"the quick brown fox " * 24 + b"jumps over lazy dogs\n"], truth.accepts
    )
    assert inferred.refused is None
    assert Reader(draft).accepts(b" ".join([b"wonderful"] * 100) + b"\n"), inferred.yaml()
    assert not Reader(draft).accepts(b" ".join([b"a"] * 101) + b"\n"), inferred.yaml()


def test_a_rule_stays_though_the_validator_has_a_gap():
    def arbiter(data):
        values = sorted(map(int, data.split()[1:]))[1:]  # The least value may occur twice.
        return bounded.accepts(data) and len(set(values)) == len(values)

    layout, bounds = "n\na[n]", "1 <= n <= 20\n1 <= a <= 30\n"
    bounded = Reader(spec_of(layout, bounds))
    inferred, _ = drafted(draws(spec_of(layout, bounds + "distinct(a)"), 1), arbiter)
    assert inferred.refused is None
    assert texts(inferred) == ["1 <= n <= 20", "1 <= a <= 30", "distinct(a)"], inferred.yaml()


def test_a_lower_bound_that_a_confirmed_rule_implies_is_confirmed():
    truth = spec_of("n\nrepeat n - 1:\n  u v", "2 <= n <= 20\ntree(n, u, v)")
    inferred, _ = drafted(draws(truth, 1), Reader(truth).accepts)
    assert not any(line.observed for line in inferred.constraints), inferred.yaml()


def test_rows_of_different_lengths_are_no_matrix():
    tests = [b"2\n1 1\n0\n", b"3\n1 1\n0\n0\n", b"40\n2 1 2\n1 2\n" + b"1 7\n" * 38]
    inferred, _ = drafted(tests)
    assert "a[m]" in inferred.input
    assert not any("[i][i]" in text or "[j][i]" in text for text in texts(inferred)), inferred.yaml()


def test_the_validator_loosens_what_the_tests_leave_untried():
    narrow = spec_of("n\na[n]", "3 <= n <= 40\n5 <= a <= 900\nincreasing(a)")
    truth = spec_of("n\na[n]", "1 <= n <= 250\n-7 <= a < 10^9")
    inferred, _ = drafted(draws(narrow, 1), Reader(truth).accepts)
    assert texts(inferred) == ["1 <= n <= 250", "-7 <= a <= 999999999"]
    assert not any(line.observed for line in inferred.constraints)
    assert inferred.unenforced == ["increasing(a)"]


def test_a_looser_guess_takes_the_place_of_one_that_the_tests_have_by_chance():
    layout, rules = "n m\nrepeat n - 1:\n  u v\nrepeat m:\n  a b", "2 <= n, m <= 40\n1 <= a, b <= n\na != b\n"
    rooted, truth = (spec_of(layout, rules + tree) for tree in ("tree(n, u -> v)", "tree(n, u, v)"))
    inferred, draft = drafted(draws(rooted, 1), Reader(truth).accepts)
    assert "tree(n, u, v)" in texts(inferred), inferred.yaml()
    assert all(map(Reader(draft).accepts, draws(truth, 200))), inferred.yaml()


def test_a_validator_without_limits_leaves_the_rounded_bounds():
    inferred, _ = drafted([b"4\n", b"993\n", b"17\n"], Reader(spec_of("n", "n >= 1")).accepts)
    assert [(line.text, line.observed) for line in inferred.constraints] == [("1 <= n <= 1000", "upper bound")]


def test_a_validator_that_takes_any_text_leaves_the_observed_alphabet():
    tests = draws(spec_of("n\ns[n]:char", '1 <= n <= 40\ns in "ox"'), 1)
    inferred, _ = drafted(tests, Reader(spec_of("n\ns[n]:char", "1 <= n <= 40")).accepts)
    assert [(line.text, line.observed) for line in inferred.constraints] == [("1 <= n <= 40", ""), ('s in "ox"', "all")]


def test_a_rule_beyond_the_guesses_is_shown_by_an_input():
    def is_square(data):
        return round(int(data) ** 0.5) ** 2 == int(data)

    inferred, draft = drafted(
        [b"%d\n" % root**2 for root in (2, 3, 17, 40, 77, 95, 98, 31, 64, 5, 8, 9, 11)], is_square
    )
    assert Reader(draft).accepts(inferred.refused) and not is_square(inferred.refused)
    assert all(line.observed for line in inferred.constraints)


def test_tests_as_people_save_them_give_the_same_draft():
    clean = [b"2\n1 5\n", b"3\n7 2 9\n", b"1\n4\n"]
    saved = [b"\xef\xbb\xbf2\r\n1 5\r\n", b"3\n7  2 9 \n\n", b"1\n4"]
    assert drafted(saved)[0] == drafted(clean)[0]


@pytest.mark.parametrize(
    ("tests", "layout"),
    [
        ([b"0\n\n", b"2\n4 5\n", b"3\n1 1 1\n"], "n\na[n]\n"),
        ([b"1\n2 7 8\n", b"2\n0\n3 1 2 3\n", b"2\n1 9\n1 4\n"], "n\nrepeat n:\n  m a[m]\n"),
        ([b"0.5 x\n", b"-12 y\n", b"3.25 x\n"], "a:decimal c:char\n"),
        ([b'1\nsay "a\\b" #1\n', b"2\nhi\nwell, [so] - on\n"], "n\nrepeat n:\n  s:line\n"),
        (
            [
                b"1\nTHE INN\n2\npea soup\nrice\n",
                b"2\nBAR\n1\nhot or cold tea\nOLD MILL\n3\na\nb c\nd\n",
                b"1\nMY CAFE\n1\nan egg\n",
            ],
            "t\nrepeat t:\n  s:line\n  n\n  repeat n:\n    g:line\n",
        ),
        (
            [b"0 0 9 %d\n%d\n" % (n + 20, n) + b"7 " * (n - 1) + b"\n" + b"85 " * n + b"\n" for n in (2, 2, 900)],
            "k x y z\nn\na[n - 1]\nb[n]\n",
        ),
        (
            [b"%d\n" % n + b"900000\n" * n + b"1\n" * n for n in (1, 30, 200)],
            "n\nrepeat 2 * n:\n  x\n",
        ),
        (
            [b"%d\n%d 5\n" % (n, 10**6 if n > 99 else 10) + rows(n - 1) for n in (3, 5, 7, 901)],
            "n\nrepeat n:\n  x y\n",
        ),
        (
            [b"%d %d\n45 38\n" % (m + 50, m) + rows(m) for m in (3, 6, 40)],
            "n m\nk x\nrepeat m:\n  u v\n",
        ),
        ([b"007\n", b"10\n"], "s:word\n"),
        ([b"1 2\n3 4\n", b"5 6\n", b"1 1\n2 2\n3 3\n"], "repeat n until eof:\n  x y\n"),
    ],
)
def test_layouts(tests, layout):
    inferred, draft = drafted(tests)
    assert inferred.input == layout
    reader = Reader(draft)
    assert all(reader.accepts(reader.mend(test)[0]) for test in tests)


def test_a_large_test_can_overrule_the_small_ones():
    small = [b"%d %d\n" % (n, n) + b"8 9 7\n" * n for n in (1, 2, 3)]
    assert drafted([*small, b"7 20000\n" + b"8 9 7\n" * 20000])[0].input == "n m\nrepeat m:\n  u v w\n"


@pytest.mark.parametrize(
    ("tests", "said", "place"),
    [
        ([b"2\n71 92\n", b"3\n44 55 66\n", b"4\n81 82 83 84 85 86 87\n"], "no layout fits", "3.in:2"),
        ([b"", b"\n"], "all empty", None),
        ([b"1\nabc\n", "1\n你好\n".encode()], "printable ASCII", "2.in:2"),
    ],
)
def test_when_no_draft_fits_it_says_why(tests, said, place):
    with pytest.raises(Rejected, match=said) as caught:
        drafted(tests)
    assert place in (None, str(caught.value.diagnostic.place))


def test_bounds_are_rounded_as_setters_choose_them():
    highs = {7: 7, 26: 26, 47: 50, 98: 100, 255: 255, 2500: 2500, 299_871: 300_000, 999_412_007: 10**9, 61_234: 10**5}
    assert {high: rounded_high(high) for high in highs} == highs
    lows = {0: 0, 2: 2, 731: 1, -1: -1, -998_123: -(10**6)}
    assert {low: rounded_low(low, 10**6) for low in lows} == lows
    assert [as_written(value) for value in (1000, 2 * 10**5, -(10**9), 2**31 - 1)] == [
        "1000",
        "2*10^5",
        "-10^9",
        "2^31 - 1",
    ]


def test_a_value_may_take_the_whole_of_a_fixed_sum_though_no_test_shows_that():
    truth = spec_of("n\na[n]", "2 <= n <= 4\n0 <= a\nsum(a) == 100")
    tests = [b"2\n59 41\n", b"4\n9 18 32 41\n", b"3\n13 0 87\n", b"3\n30 30 40\n", b"4\n7 3 83 7\n"]
    inferred, draft = drafted(tests, Reader(truth).accepts)
    assert Reader(draft).accepts(b"2\n0 100\n"), inferred.yaml()
