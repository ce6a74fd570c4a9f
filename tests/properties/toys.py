"""Properties that the language does not have, one for each way in which a function can construct and repair."""

import re
import sys
from dataclasses import replace
from importlib.util import module_from_spec, spec_from_file_location
from math import isqrt

from support import REPO

from judgepack.properties.parts import GraphProperty, ListProperty, NumberProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw


def from_the_docs(folder):
    """The example of "Adding a constraint", loaded as a module of `properties`."""
    path = folder / "palindrome.py"
    path.write_text(
        re.search(r"```python\n(.*?)```", (REPO / "docs/architecture.md").read_text("utf-8"), re.S)[1], "utf-8"
    )
    spec = spec_from_file_location("judgepack.properties.toy_palindrome", path)
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return replace(module.PALINDROME, name="toy_palindrome")


def is_square(number):
    return number >= 0 and isqrt(number) ** 2 == number


def nearest_squares(value, allowed):
    return isqrt(max(value, 0)) ** 2, (isqrt(max(value, 0)) + 1) ** 2


SQUARE = NumberProperty(
    name="toy_square",
    check=is_square,
    cpp="#include <cmath>\nbool check(i64 n) { i64 root = n < 0 ? 0 : std::sqrt(n); return root * root == n; }",
    construct=nearest_squares,
    repair=nearest_squares,
    wording=Phrase("{name} is a square", "{name} 是完全平方数"),
)


def not_linked(keys):
    if len(keys) < 2 or len(keys) % 2:
        return Flaw("there are too few rows, or an odd number")
    row = next((row for row in range(len(keys)) if keys[row - 1][1] != keys[row][0]), None)
    return None if row is None else Flaw("does not start where the one before it ends", (row,))


def link(rows):
    starts, ends = rows.columns
    starts[:] = ends[-1:] + ends[:-1]


LINKED = ListProperty(
    name="toy_linked",
    operands=(Operand.INTEGER, Operand.INTEGER),
    check=not_linked,
    cpp="""
    struct Check {
      std::vector<i64> starts, ends;
      void add(i64 start, i64 end) { starts.push_back(start), ends.push_back(end); }
      bool result() const {
        for (u64 i = 0; i < ends.size(); ++i)
          if (ends[i] != starts[(i + 1) % ends.size()]) return false;
        return ends.size() >= 2 && ends.size() % 2 == 0;
      }
    };""",
    construct=link,
    repair=link,
    wording=Phrase("{values} form a ring", "{values} 首尾相接"),
    fewest_rows=2,
    rows_multiple_of=2,
)


def not_joined(graph):
    return None if graph.marked in graph.edges else Flaw("no edge joins them")


def join(graph, rng):
    if graph.edges:
        graph.edges[rng.integer(0, len(graph.edges) - 1)] = graph.marked


JOINED = GraphProperty(
    name="toy_joined",
    marked=2,
    check=not_joined,
    cpp="""
    bool check(const Graph &graph) {
      for (int e = 0; e < graph.edges(); ++e)
        if (graph.ends[2 * e] == graph.marked[0] && graph.ends[2 * e + 1] == graph.marked[1]) return true;
      return false;
    }""",
    construct=join,
    repair=join,
    wording=Phrase("has the edge ({vertex1}, {vertex2})", "含有边 ({vertex1}, {vertex2})"),
)
