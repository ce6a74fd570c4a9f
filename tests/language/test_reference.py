"""The examples of docs/language.md do what the page says."""

import re

import pytest
import yaml
from support import REPO
from survey.fixtures import spec_of

from judgepack.diagnostics import SpecError

PAGE = (REPO / "docs/language.md").read_text()
WHOLE, SHARED = (yaml.safe_load(block) for block in re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL))


def column(heading, index):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split(" | ") for line in section.splitlines() if line.startswith("| `")]
    return [example for row in rows for example in re.findall(r"`(.*?)`", row[index])]


def test_the_opening_example():
    assert spec_of(WHOLE["input"], WHOLE["constraints"]).cases


@pytest.mark.parametrize("line", column("`input`", 0))
def test_layout_examples(line):
    before = "" if line == "n m" else "n m\n"
    assert spec_of(before + line + "\n  1 y" * line.endswith(":")).layout


@pytest.mark.parametrize("line", column("`constraints`", 0) + column("Errors", 1))
def test_constraint_examples(line):
    bounds = "-9 <= u, v <= 9\n"  # Geometry needs them.
    assert len(spec_of(SHARED["input"], bounds + line).constraints) > len(spec_of(SHARED["input"], bounds).constraints)


@pytest.mark.parametrize("line", column("Errors", 0))
def test_refused_examples(line):
    with pytest.raises(SpecError):
        spec_of(SHARED["input"], line)
