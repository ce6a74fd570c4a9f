"""The cookbook's constructors and its generator, each with a planted fault and the least input that shows it."""

import re
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate

from support import REPO

from judgepack.engine.engine import Engine
from judgepack.search.dictionary import dictionary_of
from judgepack.shapes import Rng
from judgepack.validation.reader import Reader
from judgepack.workflows.inputs.search_sources import declaration_of, generator_sources
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.load import find_workspace, load_problem

HEAD = "title: P\ntime_limit: 1s\nmemory_limit: 64MB\n"
_SECTIONS = {part.partition("\n")[0]: part for part in (REPO / "docs/cookbook.md").read_text().split("\n## ")}


@dataclass(frozen=True)
class Recipe:
    title: str
    file: str
    fault: Callable[[dict], bool]
    least: tuple[bytes, ...]
    """Those that are equally small."""

    @property
    def blocks(self):
        return dict(re.findall(r"^```(\w+)\n(.*?)^```", _SECTIONS[self.title], re.DOTALL | re.MULTILINE))

    def install(self, space, size="10^5"):
        """As the problem `p`, with `size` for each bound on a size."""
        blocks = self.blocks
        space.write("problems/p/problem.yaml", HEAD + blocks["yaml"].replace("10^5", size))
        space.write(f"problems/p/{self.file}", blocks.get("python") or blocks["cpp"])
        space.write("problems/p/samples/1.in", blocks["text"])


def removes_among_different_values(v):
    return 2 in v["op"] and len(set(v["x"][: v["op"].index(2)])) > 1


def needs_some_but_not_all(v):
    return v["k"] not in v["a"] and v["k"] != sum(v["a"])


def asks_a_long_range_after_an_answer(v):
    sums, last = [0, *accumulate(v["a"])], 0
    for x, y in zip(v["x"], v["y"], strict=True):
        if last and x != y:
            return True
        last = sums[y ^ last] - sums[(x ^ last) - 1]
    return False


def is_three_deep(v):
    depths = [0]
    for parent in v["p"]:
        depths.append(depths[parent - 1] + 1)
    return max(depths) >= 3


RECIPES = {
    "present": Recipe(
        "Removing only what is present",
        "present.py",
        removes_among_different_values,
        tuple(b"3\n1 %d\n1 %d\n2 %d\n" % (first, 3 - first, removed) for first in (1, 2) for removed in (1, 2)),
    ),
    "planted": Recipe("A planted solution", "subset.py", needs_some_but_not_all, (b"3 2\n1 1 1\n",)),
    "online": Recipe(
        "Forced-online queries",
        "online.py",
        asks_a_long_range_after_an_answer,
        (b"2 2\n1 0\n1 1\n0 3\n", b"2 2\n0 1\n1 2\n0 3\n", b"2 2\n0 1\n2 2\n0 3\n", b"2 2\n1 0\n1 2\n0 3\n"),
    ),
    "expression": Recipe("An expression grammar", "expression.py", lambda v: "((" in v["s"], (b"5\n((0))\n",)),
    "testlib": Recipe("An existing testlib generator", "gen.cpp", is_three_deep, (b"4\n1 2 3\n",)),
}


@contextmanager
def opened(space, name="p"):
    workspace = find_workspace(space.root)
    problem = load_problem(workspace, name)
    with Engine(workspace, jobs=1) as engine:
        yield engine, problem


def source_of(engine, problem):
    """The generator if there is one, and else the declaration."""
    validator, dictionary = InputValidator(engine, problem), dictionary_of([])
    declaration = declaration_of(engine, problem, validator, dictionary, lambda seconds: None)
    return [*generator_sources(engine, problem, validator, declaration, dictionary, lambda seconds: None), declaration][
        0
    ]


def shrunk(engine, problem, fault, seed):
    """A failing input of some size, and what shrinking makes of it."""
    source, reader, rng = source_of(engine, problem), Reader(problem.spec), Rng(seed)

    def fails(draw):
        return fault(reader.read(draw.data))

    draws = (source.draw(rng, 0.6) for _ in range(200))
    start = next(draw for draw in draws if draw and len(draw.data) > 40 and fails(draw))
    return start.data, start.simpler(fails, float("inf")).data
