import pytest
from generation.real_formats import NAMES, real_format, unreachable
from survey.fixtures import FIXTURES, CheckedReader, spec_of

from judgepack.generation.generate import compose, generate
from judgepack.generation.planning.plan import MOST_TESTS, plan
from judgepack.generation.planning.preview import preview
from judgepack.generation.style import style_named
from judgepack.validation.reader import Reader

UNREACHABLE = {
    "06-drivinglanes": {"-10^6 <= c"},  # s + c * m > 0 needs c > -s.
    "20-rescueteam": {"total(f) <= 10^5"},  # f <= n - 2, and total(n) has the same cap.
}
LARGE = 100_000
"""Bytes from which reading an input in Python takes a noticeable time."""


def covering(tests, reach):
    """All small tests, and the large ones that reach something new. `reach` is told of each."""
    reached = set()
    for test in tests:
        foreseen = preview(test.spec, test.seed, test.style)
        if foreseen.size < LARGE or not foreseen.reached <= reached or test.name.startswith("edge"):
            reached |= reach(test)
    return reached


@pytest.mark.parametrize("name", FIXTURES)
def test_the_suite_of_a_surveyed_format_is_legal_and_reaches_its_bounds(name):
    fixture = FIXTURES[name]
    tests = plan(fixture.spec, fixture.subtasks)
    specs = {None: fixture.spec, **fixture.subtasks}
    readers = {subtask: Reader(spec) for subtask, spec in specs.items()}

    def reach(test):
        return {
            test.spec.bounds[i].label for i in readers[test.subtask].reached(generate(test.spec, test.seed, test.style))
        }

    assert 15 <= sum(test.subtask is None and not test.filler for test in tests) <= MOST_TESTS
    assert len({test.name for test in tests}) == len(tests)
    assert {test.subtask for test in tests} == set(specs)
    labels = {bound.label for spec in specs.values() for bound in spec.bounds}
    assert labels - covering(tests, reach) == UNREACHABLE.get(name, set())


@pytest.mark.parametrize("name", [name for name, fixture in FIXTURES.items() if fixture.checks])
def test_planned_tests_respect_python_checks(name):
    spec = FIXTURES[name].spec
    reader = CheckedReader(spec, FIXTURES[name].checks)
    for test in plan(spec)[:6]:
        reader.read(generate(spec, test.seed, test.style, reader.accepts))


@pytest.mark.parametrize("name", NAMES)
def test_a_real_format_gets_a_full_size_test_and_foresees_its_bounds(name):
    spec = real_format(name)
    tests = {test.name: test for test in plan(spec)}
    largest = tests.get("largest") or tests["random"]
    made = compose(spec, largest.seed, largest.style)
    assert not (made.shortfall and made.shortfall.smaller)
    Reader(spec).read(made.data)
    previews = {test.name: preview(spec, test.seed, test.style) for test in tests.values()}
    reached = {label for each in previews.values() for label in each.reached}
    aimed = {
        each.label for test in tests.values() for each in test.style.reach if each.label in previews[test.name].unseen
    }
    assert {bound.label for bound in spec.bounds} - reached - aimed <= unreachable(name)


def test_the_suite_of_anti_nim_is_large_but_not_huge():
    sizes = [len(generate(test.spec, test.seed, test.style)) for test in plan(real_format("anti-nim"))]
    assert max(sizes) > 5_000_000
    assert sum(sizes) < 45_000_000


def test_adding_a_subtask_leaves_the_other_tests_alone():
    fixture = FIXTURES["16-bybana"]
    fewer = plan(fixture.spec, {"medium": fixture.subtasks["medium"]})
    assert set(fewer) < set(plan(fixture.spec, fixture.subtasks))


@pytest.mark.parametrize(
    ("case", "rules"),
    [
        ("n\n  a[n]", "1 <= a <= 10^9\ntotal(n) <= 2000"),
        ("n\n  s:word", "len(s) == n\ntotal(len(s)) <= 2000"),
        ("n m\n  repeat n:\n    g[m]:char", "1 <= m <= 100\ntotal(n * m) <= 2000"),
        ("n\n  repeat n - 1:\n    u v", "tree(n, u, v)\ntotal(n^2) <= 4000"),
    ],
)
def test_many_cases_do_not_use_up_a_total_and_leave_small_tests_only_the_least_size(case, rules):
    spec = spec_of(f"t\nrepeat t:\n  {case}", f"1 <= t <= 1000\n2 <= n <= 1000\n{rules}")
    small = next(test for test in plan(spec) if test.name == "small")
    for style in small.style, style_named(["small"], None, spec):
        values = Reader(spec).read(generate(spec, small.seed, style))
        assert values["t"] >= 20 and len(set(values["n"])) >= 6
