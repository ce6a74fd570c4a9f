"""What a planned suite holds, whatever the spec's names and their order."""

from itertools import combinations, permutations, product

import pytest
from survey.fixtures import spec_of

from judgepack.generation.generate import generate
from judgepack.generation.planning.plan import plan
from judgepack.generation.planning.preview import preview
from judgepack.validation.reader import Reader


def suite(layout, constraints, words=()):
    spec = spec_of(layout, constraints)
    return {test.name: Reader(spec).read(generate(spec, test.seed, test.style, words=words)) for test in plan(spec)}


def largest(layout, constraints):
    return [values for name, values in suite(layout, constraints).items() if name.startswith("largest")]


@pytest.mark.parametrize(
    ("body", "constraints"),
    [("  a b", "1 <= a, b <= 10^9"), ("  n\n  a[n]", "1 <= n <= 20\n1 <= a <= 10^9")],
)
def test_the_name_of_the_count_changes_nothing(body, constraints):
    suites = []
    for name in "tq":
        tests = suite(f"{name}\nrepeat {name}:\n{body}", f"1 <= {name} <= 1000\n{constraints}")
        suites.append([values["a"] for test, values in tests.items() if not test.startswith("edge")])
        assert any(len(values["a"]) == 1000 and "tiny" in test for test, values in tests.items())
    assert suites[0] == suites[1]


@pytest.mark.parametrize("layout", ["c a b", "a c b", "a b c"])
def test_a_product_is_large_wherever_it_is_read(layout):
    tests = suite(layout, "1 <= a, b <= 10^9\n1 <= c <= 10^18\na * b == c").values()
    assert len({values["c"] for values in tests if values["c"] > 10**15}) >= 8


def test_a_list_of_products_is_large_though_it_is_read_first():
    tests = suite("n\nc[n]\na[n]\nb[n]", "1 <= n <= 300\n1 <= a, b <= 10^9\nc[i] == a[i] * b[i]")
    assert len(set(tests["largest"]["c"])) == 300


def test_every_pair_of_names_meets_at_every_pair_of_levels():
    def level(name, value):
        values, top = value if isinstance(value, list) else [value], 2000 if name == "n" else 10**9
        levels = {"low" if each < 10 else "high" if each > top * 0.9 else "middling" for each in values}
        return levels.pop() if len(levels) == 1 else None

    tests = suite("n k\nrepeat n:\n  fee rate", "1 <= n <= 2000\n1 <= k, fee, rate <= 10^9").values()
    for one, other in combinations(("n", "k", "fee", "rate"), 2):
        met = {(level(one, values[one]), level(other, values[other])) for values in tests}
        assert met >= set(product(("low", "middling", "high"), repeat=2)), (one, other)


def test_names_that_can_be_compared_come_in_both_orders_and_tie():
    tests = suite("a b c", "1 <= a, b, c <= 10^9").values()
    for one, other in permutations("abc", 2):
        assert any(values[one] > 1000 * values[other] for values in tests)
    assert {abs(values["a"] - values["b"]) for values in tests if 10**6 < values["a"] < 10**9 - 99} >= {0, 1}


def test_each_long_side_fills_the_cap_with_few_and_with_many_values():
    tests = largest("n m\nrepeat n:\n  a[m]", "1 <= n, m <= 1200\nn * m <= 6000\n1 <= a <= 10^9")
    for sides in (1200, 5), (5, 1200):
        counts = [len({x for row in each["a"] for x in row}) for each in tests if (each["n"], each["m"]) == sides]
        assert min(counts) <= 3 and max(counts) > 5000


def test_the_limits_of_machine_types_are_there():
    single = {values["x"] for values in suite("x", "-10^18 <= x <= 10^18").values()}
    listed = {x for values in suite("n\na[n]", "1 <= n <= 500\n-10^18 <= a <= 10^18").values() for x in values["a"]}
    wanted = {edge + offset for edge in (2**31, -(2**31), 2**32, 2**53) for offset in (-1, 0, 1)}
    assert wanted <= single and wanted | {2**15, 2**16 - 1, 2**24 + 1} <= listed


@pytest.mark.parametrize(("layout", "alphabet"), [("n\ns[n]:char", 's in "abcdefg"'), ("n\ns:word", "len(s) == n")])
def test_text_alternates_and_has_the_words_of_the_samples_at_its_ends(layout, alphabet):
    texts = [values["s"] for values in suite(layout, f"1 <= n <= 500\n{alphabet}", ["cabbage"]).values()]
    assert any(len(text) == 500 and text == text[:2] * 250 and text[0] != text[1] for text in texts)
    places = {(text.find("cabbage"), len(text) - 7) for text in texts if text.count("cabbage") == 1}
    assert any(at == 0 < last for at, last in places) and any(0 < at == last for at, last in places)


@pytest.mark.parametrize(
    ("layout", "constraints", "count"),
    [
        ("n", "1 <= n <= 64", 64),
        ("a b", "1 <= a < b <= 10", 45),
        ("n\ns[n]:char", '1 <= n <= 5\ns in "ox"', 62),
        ("s:word", 's matches "[RS]{3}"', 8),
        ("p[4]", "permutation(p)", 24),
        ("n", "2 <= n <= 100\nprime(n)", 25),
    ],
)
def test_few_inputs_are_all_there(layout, constraints, count):
    tests = suite(layout, constraints)
    assert len(tests) == len({repr(values) for values in tests.values()}) == count


def test_few_cases_are_all_there():
    values = suite("t\nrepeat t:\n  a b", "1 <= t <= 5000\n1 <= a <= b <= 50")["rows-every-case"]
    assert len(set(zip(values["a"], values["b"], strict=True))) == 50 * 51 // 2


def distance(values, start, goal):
    neighbours, found, queue = {}, {start: 0}, [start]
    for u, v in zip(values["u"], values["v"], strict=True):
        neighbours.setdefault(u, []).append(v)
    for vertex in queue:
        for other in neighbours.get(vertex, ()):
            if other not in found:
                found[other] = found[vertex] + 1
                queue.append(other)
    return found.get(goal, -1)


@pytest.mark.parametrize(
    ("first_line", "constraints"),
    [
        ("n m s t", "1 <= m <= 1500\n1 <= s, t <= n\nsimple(n, u -> v)"),
        ("n m", "0 <= m <= 600\nsimple(n, u -> v)"),
        ("n m", "0 <= m <= n\n1 <= u, v <= n"),
    ],
)
def test_large_graphs_mostly_have_a_route_and_often_a_long_one(first_line, constraints):
    tests = largest(f"{first_line}\nrepeat m:\n  u v w", f"2 <= n <= 1000\n1 <= w <= 10^9\n{constraints}")
    distances = [distance(values, values.get("s", 1), values.get("t", values["n"])) for values in tests]
    assert 2 * sum(each > 0 for each in distances) > len(tests) and max(distances) >= 600
    assert all(values["m"] >= 0.59 * values["n"] for values in tests)


@pytest.mark.parametrize(
    ("row", "query", "constraints"),
    [("a b", "x y", "1 <= a, b, x, y <= 10^9"), ("a:word", "x:word", "5 <= len(a), len(x) <= 20")],
)
def test_queries_mostly_hit(row, query, constraints):
    tests = suite(f"n q\nrepeat n:\n  {row}\nrepeat q:\n  {query}", f"1 <= n, q <= 400\n{constraints}")
    values = tests["largest"]
    known, asked = (
        list(zip(*(values[name] for name in names if name in values), strict=True)) for names in ("ab", "xy")
    )
    assert 250 < sum(each in known for each in asked) < 350


def test_a_suite_keeps_to_its_size():
    spec = spec_of("n m\nrepeat m:\n  u v", "1 <= n <= 10^4\n0 <= m <= n^2\n1 <= u, v <= n")
    sizes = [preview(spec, test.seed, test.style).size for test in plan(spec)]
    assert max(sizes) > 15_000_000 and sum(sizes) < 65_000_000
