"""All the inputs of a spec that has only a few."""

from __future__ import annotations

from contextlib import suppress

from judgepack.generation.analysis.steps import Role
from judgepack.generation.solving.render import render
from judgepack.generation.solving.solve import Solver
from judgepack.generation.solving.table import Exhausted, Stuck
from judgepack.generation.style import Style
from judgepack.language.model import Spec
from judgepack.shapes.rng import Rng

SEED = 0
"""Picks that break a constraint are corrected by chance, so they give the same input only with the same seed."""
_TRIES = 600


def every_input(spec: Spec, most: int) -> list[Style]:
    """A style for each input; none if there are more than `most`, or too many picks to try."""
    analysis = Style().analysis_of(spec)
    if any(step.graphs or step.constructed or step.role is Role.EDGE for step in analysis.steps.values()):
        return []  # Those are built by chance, whatever was picked.
    found: dict[bytes, Style] = {}
    picks: list[int] = []
    for _ in range(_TRIES):
        style, solver = Style(picks=tuple(picks)), Solver(analysis, Rng(SEED), ())
        with suppress(Stuck, Exhausted):
            found.setdefault(render(solver.solve(style)), style)
        if len(found) > most or max(solver.choices, default=0) > _TRIES:
            break
        # Count on, as an odometer does.
        picks = (picks + [0] * len(solver.choices))[: len(solver.choices)]
        while picks and picks[-1] + 1 >= solver.choices[len(picks) - 1]:
            picks.pop()
        if not picks:
            return list(found.values())
        picks[-1] += 1
    return []
