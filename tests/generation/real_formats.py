"""The formats of real_formats.txt, parsed."""

from functools import cache
from pathlib import Path

from survey.fixtures import spec_of

_BLOCKS = dict(block.split("\n", 1) for block in Path(__file__).with_suffix(".txt").read_text().split("\n== ")[1:])
NAMES = list(_BLOCKS)


@cache
def real_format(name):
    layout, constraints = _BLOCKS[name].split("--\n")
    return spec_of(layout, "\n".join(line for line in constraints.splitlines() if not line.startswith("!")))


def unreachable(name):
    return {line[1:].split("#")[0].strip() for line in _BLOCKS[name].splitlines() if line.startswith("!")}
