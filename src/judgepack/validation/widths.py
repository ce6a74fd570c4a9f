"""How far from 0 an integer can get, given that every value read has been checked against `Spec.ranges`."""

from __future__ import annotations

from math import prod

from judgepack.language.model import Type
from judgepack.validation.runtime.scanner import MAX_BYTES, MAX_DIGITS, MAX_IDLE_PASSES
from judgepack.validation.terms import Apply, Constant, Filter, Fold, Load, Local, Lookup, Term

NATIVE = 2**63 - 1
WIDE = NATIVE + 1
"""Stands for every magnitude that 64 bits do not hold."""
LONGEST_LIST = MAX_BYTES + MAX_IDLE_PASSES


def magnitude(term: Term) -> int:
    """For a text, of its length."""
    return WIDE if term.type is Type.RATIONAL else min(_estimate(term), WIDE)


def _estimate(term: Term) -> int:
    match term:
        case Constant(value):
            return len(value) if isinstance(value, str) else abs(int(value))
        case Local():
            return max(map(magnitude, term.options), default=0)
        case Load():
            return term.storage.magnitude
        case Lookup():
            return magnitude(term.table)
        case Fold("sum"):
            loops = (clause.local for clause in term.clauses if not isinstance(clause, Filter))
            instances = prod(magnitude(local) if local.counts else len(local.options) for local in loops)
            return instances * magnitude(term.operands[0])
        case Fold():
            return magnitude(term.operands[0])
        case Apply():
            return _result(term.op, [magnitude(argument) for argument in term.arguments])


def _result(op: str, sizes: list[int]) -> int:
    match op:
        case "+" | "-":
            return sum(sizes)
        case "*":
            return prod(sizes)
        case "^":
            return int(max(sizes[0], 1) ** min(sizes[1], 64))
        case "len":
            return min(sizes[0], MAX_BYTES)
        case "decimals":
            return MAX_DIGITS
    return max(sizes)
