"""Rules that tie a `min` to a `max`, as `max(a) - min(a) <= 9` does. With one of them given, the rest is bounds."""

from __future__ import annotations

from dataclasses import replace

from judgepack.generation.analysis.algebra import refs_to
from judgepack.generation.analysis.encoding import EncodedSpec
from judgepack.generation.analysis.facts import Fact, size_of
from judgepack.generation.analysis.tallies import home_of
from judgepack.language.implied import certainly
from judgepack.language.model import Aggregate, Variable
from judgepack.language.walk import compare, walk


def tied_extreme(fact: Fact, variable: Variable) -> Aggregate | None:
    """A `min` or `max` of the variable, where the fact holds every row against the extreme of other rows."""
    factors = fact.poly.lone_atoms() if fact.poly else {}
    extremes = [part for part in walk(fact.body) if isinstance(part, Aggregate)]
    if len(extremes) < 2:
        return None
    for extreme in extremes:
        binds_every_row = (extreme.function, factors.get(extreme, 0) > 0) in (("min", True), ("max", False))
        if extreme not in factors or not binds_every_row or not home_of(extreme):
            return None
        if extreme.domain.condition or extreme.domain.guards:
            return None
    return next((extreme for extreme in extremes if refs_to(variable, extreme)), None)


def unguarded(fact: Fact, encoded: EncodedSpec) -> Fact:
    """That a `min` or a `max` exists, said of the list's length, which is known before the list is."""
    extremes = [guard for guard in fact.domain.guards if isinstance(guard, Aggregate)]
    others = tuple(guard for guard in fact.domain.guards if guard not in extremes)
    has_rows = [compare(size_of(extreme.domain, encoded), ">=", 1) for extreme in extremes]
    in_doubt = [each for each in has_rows if not certainly(each, encoded.ranges)]
    return replace(fact, domain=replace(fact.domain, guards=others)).given(*in_doubt)
