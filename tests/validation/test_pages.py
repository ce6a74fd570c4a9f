"""The examples of docs/cookbook.md and docs/validation.md do what the pages say."""

import re

import pytest
import yaml
from support import REPO
from survey.fixtures import CheckedReader, spec_of

from judgepack.generation.generate import generate
from judgepack.language.parse import extend, source_lines


def blocks(text):
    return dict(re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE))


RECIPES = {part.partition("\n")[0]: blocks(part) for part in (REPO / "docs/cookbook.md").read_text().split("\n## ")[1:]}
PAGE = blocks((REPO / "docs/validation.md").read_text())
DECLARED = [title for title in RECIPES if not {"constructor", "tests"} & {*yaml.safe_load(RECIPES[title]["yaml"])}]
"""The others are run in tests/constructors/."""


@pytest.mark.parametrize("title", DECLARED)
def test_a_recipe_accepts_its_example_and_can_be_generated(title, space):
    recipe = RECIPES[title]
    declared, example = yaml.safe_load(recipe["yaml"]), recipe["text"].encode()
    spec = spec_of(declared["input"], declared["constraints"])
    reader = CheckedReader(spec, [space.write(name, recipe["python"]) for name in declared.get("validators", [])])
    reader.read(example)
    assert not reader.accepts(example + b"0\n")
    small = extend(spec, source_lines("n <= 8" if "n" in spec.variables else "", "where"))
    reader.read(generate(small, 1, accept=reader.accepts))


def test_the_check_on_the_page(space):
    spec = spec_of("t\nrepeat t:\n  n\n  repeat n:\n    l r", "1 <= t, n <= 9\n1 <= l <= r <= 9")
    reader = CheckedReader(spec, [space.write("overlap.py", PAGE["python"])])
    assert reader.accepts(b"2\n2\n4 5\n1 3\n1\n1 9\n")
    assert not reader.accepts(b"1\n2\n3 5\n1 3\n")
