"""What both validators accept, at the edges of spelling, arithmetic and size."""

import itertools
import math
import random
import subprocess

import pytest
from survey.fixtures import spec_of
from validation.native import Both
from validation.oracle import graph_has, list_has

from judgepack.language.model import MAX_EXPRESSION_DEPTH, MAX_NESTING
from judgepack.language.parse import extend, source_lines
from judgepack.validation.reader import Reader
from judgepack.validation.runtime.scanner import MAX_DIGITS


def each_as_a_subtask(layout, constraints, lines, folder):
    """A function from an input to the lines that hold for it."""
    spec = spec_of(layout, constraints)
    both = Both(spec, folder, [extend(spec, source_lines(line, "subtask")) for line in lines])

    def holding(text):
        outside = both.survey(text.encode()).outside
        return {line for index, line in enumerate(lines) if index not in outside}

    return holding


@pytest.fixture(scope="module")
def spelling(tmp_path_factory):
    layout = "one of kind:\n  1 native\n  2 big\n  3 x:decimal\n  4 w:word\n  5 s:line\n  6 k g[k]:char b[k]"
    return Both(spec_of(layout, "-(2^63 - 1) <= native <= 2^63 - 1"), tmp_path_factory.mktemp("spelling"))


@pytest.mark.parametrize(
    "token", ["07", "+1", "-0", "00", "-", "1-", "--1", "1e3", "0x10", "1_0", "１", "1,000", "nan"]
)
def test_misspelt_numbers(spelling, token):
    assert not any(spelling.accepts(f"{kind} {token}\n") for kind in (1, 2, 3))


@pytest.mark.parametrize(
    ("text", "legal"),
    [
        *[(f"3 {token}\n", True) for token in ("0", "0.0", "-0.01", "10.500", "-7")],
        *[(f"3 {token}\n", False) for token in ("007.5", "-0.0", ".5", "5.", "1.2.3", "-.5", "1.-2")],
        *[(f"1 {value}\n", abs(value) < 2**63) for value in (2**63 - 1, 1 - 2**63, 2**63, -(2**63), 2**64 + 5)],
        *[(text, False) for text in ("2 1.0\n", "1 5", "1  5\n", "1 5 \n", " 1 5\n", "1\t5\n", "1 5\n\n", "1 5\n\0")],
        *[(text, False) for text in ("", "\n", "\ufeff1 5\n", "1 5\r\n", "4 é\n", "4 a\x7f\n", "4\n", "11 5\n")],
        *[("5\n", True), ("5 \n", False), ("5  a b \n", True), ("5 a\tb\n", False)],
        *[("6 0\n", True), ("6 0 \n", False), ("6 2 ab 1 2\n", True), ("6 2 a b 1 2\n", False), ("6 -1\n", False)],
        *[(f"6 {10**18} ab\n", False), (f"6 {10**30} ab\n", False)],
    ],
)
def test_spelling_and_spacing(spelling, text, legal):
    assert spelling.accepts(text) == legal


def test_the_limit_on_digits(spelling):
    for start in ("2 ", "2 -", "3 ", "3 0."):
        assert spelling.accepts(start + "9" * MAX_DIGITS + "\n")
        assert not spelling.accepts(start + "9" * (MAX_DIGITS + 1) + "\n")


def test_values_that_straddle_the_read_buffer(spelling):
    numbers = " ".join(str(10**12 + i) for i in range(20_000))
    assert spelling.accepts(f"6 20000 {'x' * 20_000} {numbers}\n")
    assert spelling.accepts(f"4 {'x' * 200_000}\n")


def test_an_endless_token_is_refused(spelling):
    with subprocess.Popen([spelling.binary], stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"2 ")
        with pytest.raises(BrokenPipeError):
            for _ in range(100):
                process.stdin.write(b"1" * 65536)
        assert process.wait() == 43


def test_passes_that_read_nothing_cannot_go_on_for_ever(tmp_path):
    both = Both(spec_of("n m\nrepeat n:\n  repeat m:\n    x"), tmp_path)
    assert both.accepts("1000 0\n")
    assert both.native(b"%d 0\n" % 10**8) is None
    assert not both.reader.accepts(b"%d 0\n" % 10**18)


def test_arithmetic_is_exact_at_any_size(tmp_path):
    lines = ["a + b == s", "a * b == p", "a // b == q", "a % b == r", "gcd(a, b) == g", "a / b * b == a", "a < b"]
    holding = each_as_a_subtask("a b s p q r g", "", lines, tmp_path)
    rng = random.Random(1)

    def number():
        limbs = rng.choices([0, 1, 2**31, 2**32 - 1, rng.getrandbits(32)], k=rng.randint(1, 8))
        return rng.choice([1, -1]) * sum(limb << 32 * i for i, limb in enumerate(limbs)) or 1

    for _ in range(300):
        a, b = number(), number()
        exact = f"{a} {b} {a + b} {a * b} {a // b} {a % b} {math.gcd(a, b)}\n"
        assert holding(exact) == set(lines) - {"a < b" * (a >= b)}
    assert holding("1 0 2 1 0 0 2\n") == set()


def test_decimals_never_round(tmp_path):
    lines = ["x + y == 0.3", "x <= 0.1", "-x >= -0.1", "x == y / 2", "distinct(2 * x, y)"]
    holding = each_as_a_subtask("x:decimal y:decimal", "", lines, tmp_path)
    assert holding("0.1 0.20\n") == set(lines[:4])
    assert holding(f"0.1{'0' * 60}1 0.2\n") == {lines[4]}


def test_powers(tmp_path):
    holding = each_as_a_subtask("a b", "", ["a ^ b >= 0", "a <= 10^5000"], tmp_path)
    assert "a ^ b >= 0" in holding(f"-1 {10**30}\n") & holding("0 0\n") & holding("2 200000\n")
    assert "a ^ b >= 0" not in holding(f"-1 {10**30 + 1}\n") | holding("2 -1\n") | holding("2 200001\n")
    assert "a <= 10^5000" in holding(f"1{'0' * 5000} 1\n") - holding(f"1{'0' * 4999}1 1\n")


def test_properties_of_every_small_graph(tmp_path):
    functions = ["tree", "path", "simple", "connected", "acyclic", "bipartite"]
    kinds = {f"{name}(n, u{arrow} v)": (name, arrow != ",") for name in functions for arrow in (",", " ->")}
    del kinds["bipartite(n, u -> v)"]
    lists = {f"{name}((u, v))": name for name in ("distinct", "sorted", "increasing")}
    holding = each_as_a_subtask("n m\nrepeat m:\n  u v", "", [*kinds, *lists], tmp_path)
    rng = random.Random(2)
    graphs = [(3, list(edges)) for edges in itertools.product(itertools.product((1, 2, 3), repeat=2), repeat=2)]
    for n in [0, 1, 2, 10**30, *[3, 4, 4, 5] * 60]:
        vertices = [1, n, *range(1, min(n, 5) + 1)]
        graphs.append((n, [tuple(rng.sample(vertices, 2)) for _ in range(rng.choice([0, 3, 3, 4, 6]))]))
    for n, edges in graphs:
        expected = {line for line, (name, directed) in kinds.items() if graph_has(name, 1, n, edges, directed)}
        expected |= {line for line, name in lists.items() if list_has(name, edges)}
        assert holding(f"{n} {len(edges)}\n" + "".join(f"{u} {v}\n" for u, v in edges)) == expected, (n, edges)


def test_totals_inside_loops_are_not_computed_again(tmp_path):
    """Done naively each of these takes 10^10 steps, and the test does not end."""
    lines = [
        "a <= max(a)",
        "count(a == x) == 1 for x in 1..n",
        "count(a[j] == a[i]) <= 2 for i in 1..n",
        "count(a == x or b == x) <= 2 for x in 1..n",
        "b <= max(a[i] - a[i - 1]) + n",
    ]
    holding = each_as_a_subtask("n\nrepeat n:\n  a b", "1 <= n, a, b <= 10^5", lines, tmp_path)
    assert holding("100000\n" + "".join(f"{a} {100_001 - a}\n" for a in range(1, 100_001))) == set(lines)


def test_values_are_not_kept_where_no_constraint_needs_them(tmp_path):
    constraints = "1 <= n <= 10^7\n1 <= a <= 10^18\nsorted(a)\nsum(a) >= 1\ncount(a > 1) <= 5\na[i] <= i"
    both = Both(spec_of("n\na[n]", constraints), tmp_path)
    done = subprocess.run(
        ["sh", "-c", 'ulimit -v 32000; exec "$0"', both.binary], input=b"6000000\n" + b"1 " * 5_999_999 + b"1\n"
    )
    assert done.returncode == 42


def test_names_and_text_from_the_spec_stay_text(tmp_path):
    text = "*/ ??/ \\\\ \\\" %s {0} '''"
    layout = f'main class "{text}"\nscanner[main] lambda:word\nrepeat outside until "?\\\\":\n  at stdin'
    both = Both(spec_of(layout, f'1 <= main, class <= 5\nlambda != "{text}"'), tmp_path)
    start = "1 2 */ ??/ \\ \" %s {0} '''\n7 w\n"
    assert both.accepts(start + "3 4\n?\\\n")
    assert not both.accepts(start.replace("??/", "\\") + "?\\\n")


def test_an_array_that_only_some_variants_have(tmp_path):
    layout = "m\nrepeat m:\n  one of op:\n    1 x\n    2 k b[k]"
    holding = each_as_a_subtask(layout, "", ["b <= count(op == 1)", "distinct(b)", "total(b) == 3"], tmp_path)
    assert holding("3\n1 9\n2 2 1 2\n1 9\n") == {"b <= count(op == 1)", "distinct(b)", "total(b) == 3"}
    assert holding("2\n1 9\n2 2 2 2\n") == set()


def test_a_spec_at_the_limits_of_nesting(tmp_path):
    layout = "".join(f"{' ' * depth}repeat 1:\n" for depth in range(MAX_NESTING - 1)) + " " * MAX_NESTING + "p[2]"
    levels = MAX_EXPRESSION_DEPTH - 5
    constraints = f"{'p[' * levels}1{']' * levels} == 2\n{'abs(' * levels}total(p){')' * levels} == 3"
    both = Both(spec_of(layout, constraints), tmp_path)
    assert [both.accepts(text) for text in ("2 1\n", "1 2\n", "2 2\n")] == [True, False, False]


def test_an_endless_line_is_refused_by_its_start():
    heads = [b"7" * 500_000, b"1 " * 250_000, b"7" * 999]
    assert [*map(Reader(spec_of("n")).refuses_start, heads)] == [True, True, False]


def test_primes_are_exact_up_to_63_bits(tmp_path):
    lines = ["prime(n)"]
    holding = each_as_a_subtask("n", "n < 2^63", lines, tmp_path)
    primes = [2, 37, 41, 61, 67, 998_244_353, 2**32 - 5, 2**32 + 15, 2**61 - 1, 2**63 - 25]
    # Each of these fools Miller-Rabin on ever more of the first bases.
    liars = [2047, 1373653, 25326001, 3215031751, 4759123141, 2152302898747, 341550071728321, 3825123056546413051]
    others = [-(2**70), -7, 0, 1, 4, 561, 43 * 43, (2**31 - 1) ** 2, 2**63 - 1]
    assert [n for n in primes + liars + others if holding(f"{n}\n")] == primes
