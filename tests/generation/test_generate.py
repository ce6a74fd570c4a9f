import hashlib
import itertools
import os
import subprocess
import sys

import pytest
from generation.real_formats import NAMES, real_format
from hypothesis import given, settings
from hypothesis import strategies as st
from survey.fixtures import FIXTURES, spec_of
from survey.random_specs import specs

from judgepack.diagnostics import SpecError
from judgepack.generation.analysis.preferences import Reach
from judgepack.generation.generate import Starved, compose, generate
from judgepack.generation.style import MANY, Style, random_style
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

LARGEST = Style(size="largest", cases=1)
EDGES = "n m\nrepeat m:\n  u v"


def drawn(spec, seeds, scale):
    return (generate(spec, seed, random_style(spec, Rng(seed), scale)) for seed in range(seeds))


@pytest.mark.parametrize(
    ("rule", "shape", "value"),
    [
        ("k <= max(h, w)", "max", 900),
        ("k <= h or k <= w", "max", 900),
        ("k < max(h, w - 5, 2)", "max", 894),
        ("k >= min(h, w)", "min", 7),
    ],
)
def test_a_number_reaches_the_loosest_of_its_bounds(rule, shape, value):
    spec = spec_of("h w k", f"h == 7\nw == 900\n1 <= k <= 1000\n{rule}")
    assert {generate(spec, seed, Style(numbers=shape)) for seed in range(12)} == {b"7 900 %d\n" % value}


def test_a_name_that_is_put_at_an_end_stays_there_though_queries_are_to_hit():
    spec = spec_of("n k\na[n]", "1 <= n <= 9\n1 <= k, a <= 999")
    style = Style(asks=True, named=(("k", "max"),))
    assert {Reader(spec).read(generate(spec, seed, style))["k"] for seed in range(12)} == {999}


@settings(max_examples=60)
@given(specs(), st.integers(0, 1000), st.sampled_from([0, 0.5, 1]))
def test_what_is_generated_from_a_random_spec_is_legal(sample, seed, scale):
    spec, _ = sample
    try:
        data = generate(spec, seed, random_style(spec, Rng(seed), scale))
    except Starved as error:
        # Arbitrary arithmetic may be too hard to meet, but a spec with a legal input is never called impossible.
        assert "that was tried" in str(error)
    else:
        Reader(spec).read(data)


@pytest.mark.parametrize("name", NAMES)
def test_promised_properties_hold_for_every_seed(name):
    spec = real_format(name)
    reader = Reader(spec)
    for data in itertools.chain(drawn(spec, 12, 0), drawn(spec, 6, 0.25)):
        reader.read(data)


@pytest.mark.parametrize(
    ("layout", "constraints", "count"),
    [
        ("n\na[n]", "0 <= n <= 2\n-1 <= a <= 1", 1 + 3 + 9),
        ("n\np[n]", "1 <= n <= 3\npermutation(p)", 1 + 2 + 6),
        ("a[3]", "0 <= a <= 3\nsum(a) == 3", 10),
        ("a[3]", "1 <= a <= 3\nsorted(a)", 10),
        ("a[3]", "0 <= a <= 2\ndistinct(a if a != 0)", 13),
        ("a[4]", "0 <= a <= 1\ncount(a == 1) == 2", 6),
        ("n\nl r", "1 <= l < r <= n <= 4", 1 + 3 + 6),
        ("repeat 2:\n  u v", "tree(3, u, v)", 3 * 2 * 4),
        ("m\nrepeat m:\n  u v", "0 <= m <= 3\nu < v\nsimple(3, u, v)", 1 + 3 + 6 + 6),
        ("s:word", 's matches "a*b?"\nlen(s) <= 3', 6),
        ("x:decimal", "0 <= x <= 0.5\ndecimals(x) <= 1", 7),
        ("t\nrepeat t:\n  n", "1 <= t\n1 <= n\ntotal(n) <= 3", 7),
        ("repeat 1:\n  one of op:\n    1 x\n    2", "x == -1 or 1 <= x <= 2", 4),
    ],
)
def test_every_small_input_has_a_seed(layout, constraints, count):
    spec = spec_of(layout, constraints)
    reader, seen = Reader(spec), set()
    for seed in range(1500):
        seen.add(generate(spec, seed))
        if len(seen) == count:
            break
    assert len(seen) == count
    assert all(map(reader.accepts, seen))


@pytest.mark.parametrize(
    ("layout", "constraints", "named"),
    [
        (EDGES, "1 <= n <= 9\n1 <= m <= 99\nm == n * n\nsimple(n, u, v)", "simple(n, u, v)"),
        (EDGES, "n == 5\nm == 9\nu < v\nconnected(n, u -> v)", "connected(n, u -> v)"),
        ("a[4]", "1 <= a <= 9\nincreasing(a)\nsum(a) <= 9", "sum(a) <= 9"),
        ("x y", "1 <= x, y <= 10^9\nx * x == 2 * y * y", "x * x == 2 * y * y"),
        ("n\na[n]", "1 <= n <= 10^5\n1 <= a <= 9\na % 2 == 0\nsum(a) % 2 == 1", "% 2 =="),
    ],
)
def test_an_impossible_request_names_its_constraint(layout, constraints, named):
    with pytest.raises(SpecError) as error:
        generate(spec_of(layout, constraints), 1, LARGEST)
    assert named in str(error.value)


@pytest.mark.parametrize(
    ("layout", "constraints", "message"),
    [
        ("n\na[n]", "1 <= n <= 9\na >= 0", "`a` has no upper bound"),
        ("n\na[n]", "1 <= n\n0 <= a <= 9", "`n` has no upper bound"),
        ("s:word", 's matches "a+"', "`len(s)` has no upper bound"),
        ("n\na[n]", "n == 10^18\n0 <= a <= 9", "50,000,000 elements"),
        ("s:word", "len(s) == 10^12", "128 MiB"),
    ],
)
def test_what_cannot_be_written_is_refused(layout, constraints, message):
    with pytest.raises(SpecError) as error:
        generate(spec_of(layout, constraints), 1)
    assert message in str(error.value)


def test_sizes_leave_room_for_what_comes_later():
    spec = spec_of(EDGES, "1 <= n <= 10^5\nm <= 5000\nsimple(n, u, v)\nconnected(n, u, v)")
    assert generate(spec, 1, LARGEST).startswith(b"5001 5000\n")
    assert generate(spec, 1, Style(size="largest", form="complete")).startswith(b"100 4950\n")


@pytest.mark.parametrize(("split", "largest"), [("even", 10), ("one-huge", 901)])
def test_a_total_is_shared_as_asked(split, largest):
    spec = spec_of("t\nrepeat t:\n  n\n  a[n]", "1 <= t <= 100\n1 <= n <= 1000\n0 <= a <= 1\ntotal(n) <= 1000")
    sizes = Reader(spec).read(generate(spec, 1, Style(size="largest", cases=MANY, split=split)))["n"]
    assert (len(sizes), sum(sizes), max(sizes)) == (100, 1000, largest)


def test_tiny_cases_are_listed_in_full():
    spec = spec_of("t\nrepeat t:\n  n\n  a[n]", "1 <= t <= 1000\n1 <= n <= 100\n0 <= a <= 10^9")
    values = Reader(spec).read(generate(spec, 1, Style(cap=3, spread=2, cases=MANY, different=True)))
    assert set(map(tuple, values["a"])) >= {case for n in (1, 2, 3) for case in itertools.product(range(3), repeat=n)}


def test_a_check_that_refuses_large_inputs_gives_a_smaller_one_and_a_note():
    spec = spec_of("n\na[n]", "1 <= n <= 5000\n1 <= a <= 9")
    made = compose(spec, 1, LARGEST, accept=lambda data: len(data) < 300)
    assert 50 < len(made.data) < 300
    assert "smaller than planned" in made.shortfall.message
    assert not compose(spec, 1, LARGEST, accept=lambda data: True).shortfall


def test_a_check_that_refuses_everything_is_named():
    with pytest.raises(Starved, match="validators"):
        generate(spec_of("n", "1 <= n <= 9"), 1, accept=lambda data: False)


def digest():
    specs_ = [*(fixture.spec for fixture in FIXTURES.values()), *map(real_format, NAMES)]
    return hashlib.sha256(b"".join(data for spec in specs_ for data in drawn(spec, 2, 0.3))).hexdigest()[:16]


def test_bytes_are_pinned_whatever_the_hash_seed_or_locale():
    """A new digest means that every setter's tests change on upgrading."""
    code = "from generation.test_generate import digest; print(digest())"
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "7", "LC_ALL": "C"}
    other = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True)
    assert other.stdout.strip() == digest() == "fca9e13618a6b61b"


def test_falling_back_on_the_lowest_values_gives_a_note_too():
    made = compose(spec_of("a[50]", "1 <= a <= 10^9"), 1, LARGEST, accept=lambda data: set(data.split()) == {b"1"})
    assert "differ from the plan" in made.shortfall.message


@pytest.mark.parametrize(
    ("layout", "constraints"),
    [
        ("n\na[n]", "a <= 10^5\nprime(a)\ndistinct(a)"),
        ("n\na[n]", "a <= 10^12\nprime(a)\na % 4 == 3"),
        ("n\na[n]", "1 <= a <= 10^9\nsum(a) % n == 0"),
        ("n\na[n]", "1 <= a <= 10^9\na[i] < a[j] if i < j"),
        ("n\na[n]\nb[n]", "1 <= a, b <= 10^9\ncount(a[i] == b[j]) >= 1 for j in 1..n"),
        ("n\na[n]\nb[n]", "1 <= a, b <= 10^4\ncount(a[i] == b[j]) == 0 for j in 1..n"),
        ("n\nb[n]\na[n]", "1 <= a, b <= 10^5\nincreasing(a)\ncount(a[i] == b[j]) == 0 for j in 1..n"),
        ("n\na[n]\nb[n]", "1 <= a, b <= 10^5\nincreasing(a)\nincreasing(b)\ncount(a[i] == b[j]) == 0 for j in 1..n"),
        ("n\na[n]\nb[n]", "1 <= a, b <= 100\n(a[i], b[i]) != (a[j], b[j]) if i < j"),
    ],
)
@pytest.mark.parametrize("arrays", ["random", "max"])
def test_common_guarantees_are_met_at_full_size(layout, constraints, arrays):
    spec = spec_of(layout, f"1 <= n <= 3000\n{constraints}")
    made = compose(spec, 1, Style(size="largest", arrays=arrays))
    values = Reader(spec).read(made.data)
    assert (values["n"], made.shortfall) == (3000, None)
    assert arrays == "max" or len(set(values["a"])) > 50


@pytest.mark.parametrize(
    ("layout", "constraints", "start"),
    [
        ("n k\na[n]", "n <= k <= 10^9", b"50 "),
        ("n k\na[n]", "n <= k <= 10^9\na < k", b"50 "),
        ("n m k\nrepeat n:\n  a[m]", "1 <= m\nmax(n, m) <= k <= 50", b"50 50 "),
    ],
)
def test_a_number_above_a_size_does_not_make_the_largest_tests_small(layout, constraints, start):
    spec = spec_of(layout, f"1 <= n <= 50\n0 <= a <= 9\n{constraints}")
    assert generate(spec, 1, Style(size="largest", numbers="min")).startswith(start)


@pytest.mark.parametrize(
    ("style", "start"),
    [
        (Style(size="largest", form="wide"), b"1 400\n"),
        (Style(size="smallest", reach=(Reach("m <= 400"),)), b"1 400\n"),
    ],
)
def test_a_wide_grid_stays_wide_under_a_check(style, start):
    spec = spec_of("n m\nrepeat n:\n  g[m]:char", '1 <= n, m <= 400\nn * m <= 400\ng in ".#"')
    assert generate(spec, 1, style, accept=lambda data: b"#" not in data).startswith(start)


TWO_CHOICES = 'n\nrepeat n:\n  one of op:\n    "a"\n    "ab"\n  one of kind:\n    1 x\n    2'


@pytest.mark.parametrize(
    ("layout", "constraints"),
    [
        (TWO_CHOICES, "1 <= x <= 9\n1 <= len(op) <= x"),
        (TWO_CHOICES, "1 <= x <= 9\nlen(op) >= 2"),
        (TWO_CHOICES, "1 <= x <= 9\ndistinct((op, x))"),
        ("n\nrepeat n:\n  s:word", 's in ("a", "bc", "def")\nlen(s) <= 2'),
        ("n k", 'k <= len("abc")\n1 <= k'),
        ("n\nrepeat n:\n  u w v", "1 <= u, w, v <= 9\ndistinct((u, v) if w > 1)"),
    ],
)
def test_lengths_of_listed_words_and_tuples_across_tags_can_be_drawn(layout, constraints):
    spec = spec_of(layout, f"1 <= n <= 8\n{constraints}")
    inputs = set(drawn(spec, 10, 1))
    assert len(inputs) > 1
    assert all(map(Reader(spec).accepts, inputs))
