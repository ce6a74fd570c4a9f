"""Keeps `count(a == x) == 3 for x in 1..n` linear: one pass fills a table with the total for every `x`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from judgepack.language.model import Type
from judgepack.validation.terms import (
    Apply,
    Choose,
    Filter,
    Fold,
    Local,
    Lookup,
    Term,
    bound_by,
    free,
    may_fail,
    terms_of,
    within,
)


def grouped(fold: Fold, new_local: Callable[[Type, tuple[Term, ...]], Local]) -> Lookup | None:
    """A total whose last filter equates something of its own with something from outside, as a lookup."""
    *clauses, last = fold.clauses
    # A table computes instances that the original never would, and those must be harmless.
    if not isinstance(last, Filter) or may_fail(fold):
        return None
    own = bound_by(clauses)
    needed = free(*terms_of(clauses)) - own
    keys: dict[Term, Local] = {}
    for outer in dict.fromkeys(within(last.condition)):
        if free(outer) - needed and not free(outer) & own:
            options = _equal_to(outer, last.condition, own)
            if options and all(option.type is outer.type for option in options):
                keys[outer] = new_local(outer.type, options)
    table = replace(
        fold,
        clauses=(*clauses, *map(Choose, keys.values()), Filter(_substituted(last.condition, keys))),
        operands=(_substituted(fold.operands[0], keys),),
        keys=tuple(keys.values()),
        remembered=True,
    )
    return Lookup(table, tuple(keys), fold) if table.free < fold.free else None


def _equal_to(outer: Term, test: Term, own: frozenset[Local]) -> tuple[Term, ...]:
    """Terms of the loop, one of which equals `outer` whenever `test` holds; none if that is not evident."""
    match test:
        case Apply("==", (left, right)) if outer in (left, right):
            inner = right if left == outer else left
            return (inner,) if free(inner) & own else ()
        case Apply("and"):
            return next(filter(None, (_equal_to(outer, part, own) for part in test.arguments)), ())
        case Apply("or"):
            choices = [_equal_to(outer, part, own) for part in test.arguments]
            return tuple(option for options in choices for option in options) if all(choices) else ()
    return ()


def _substituted(term: Term, keys: Mapping[Term, Local]) -> Term:
    if term in keys:
        return keys[term]
    # `decimals` looks at how a value was written, which equal values do not share.
    if isinstance(term, Apply) and term.op != "decimals":
        return replace(term, arguments=tuple(_substituted(argument, keys) for argument in term.arguments))
    return term
