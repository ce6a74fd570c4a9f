"""The surveyed formats whose guarantee needs code."""

import pytest
from constructors.recipes import opened
from survey.fixtures import FIXTURES

from judgepack.workflows.gen import one_input

LARGEST = {
    "10-fantasydraft": ("p <= 2000", b"60 33\n"),
    "12-trianglecontainment": ("n <= 2000", b"2000 "),
    "13-gwensgift": ("n == 5", b"5 24\n"),
    "19-deque": ("q <= 2000", b"2000\n"),
    "25-cryptographer": ("a == 100", b"%d " % (97 * (10**50 - 57))),
}


@pytest.mark.parametrize("name", [name for name, fixture in FIXTURES.items() if fixture.checks])
def test_a_few_lines_give_the_largest_input_with_the_check_on(name, space):
    fixture, (where, start) = FIXTURES[name], LARGEST[name]
    lines = (line.strip() for path in fixture.checks for line in path.read_text().splitlines())
    assert sum(bool(line) and not line.startswith(("#", "SENTENCE")) for line in lines) <= 15
    fixture.install(space)
    with opened(space, name) as (engine, problem):
        data, remarks = one_input(engine, problem, 1, [where], ["largest", "max"], None)
    assert (data[: len(start)], remarks) == (start, [])
