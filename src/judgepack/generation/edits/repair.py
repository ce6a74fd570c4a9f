"""Makes an edited draft legal again where it can, changing few values and the chosen ones last."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import Any

from judgepack.generation.edits.draft import InputDraft, Slot, with_places
from judgepack.generation.edits.properties import EdgeRepair, EditedCells, EditedRows, list_holds
from judgepack.generation.edits.text import conformed, with_other_character
from judgepack.language.evaluate import Instance, choices, instances
from judgepack.language.model import (
    Aggregate,
    Binary,
    Compare,
    Const,
    Domain,
    Expr,
    Function,
    GraphHas,
    In,
    Kind,
    Letter,
    ListHas,
    Matches,
    Number,
    NumberHas,
    OverList,
    Ref,
    Type,
    Values,
)
from judgepack.language.structure import FoldedConstraint
from judgepack.language.walk import children, type_of
from judgepack.shapes.rng import Rng

_ROUNDS = 5
"""Repairing one constraint can break another. What is still broken after these is left to the validator."""
_MOST_EVALUATIONS, _EVALUATIONS_FOR_ELEMENT = 5000, 16
"""A constraint that takes more than both of these to check is left to the validator too."""


def repaired(draft: InputDraft, rng: Rng) -> Values:
    repair = _Repair(draft, rng)
    for _ in range(_ROUNDS):
        draft.fit()
        changed, draft.changed = draft.changed, set()
        for constraint in draft.structure.constraints:
            if not changed.isdisjoint(constraint.names) and is_affordable(draft, constraint):
                repair.repair_constraint(constraint)
        if not draft.changed:
            return draft.finished()
    draft.fit()
    return draft.finished()


def is_affordable(draft: InputDraft, constraint: FoldedConstraint) -> bool:
    """A rule about every pair of elements can take minutes to check here, where an edit should take milliseconds."""

    def is_within(most: int) -> bool:
        counts = _evaluations(constraint.domain, constraint.body, draft.values, {})
        return all(total <= most for total in accumulate(counts))

    return is_within(_MOST_EVALUATIONS) or is_within(_EVALUATIONS_FOR_ELEMENT * draft.elements)


def _evaluations(domain: Domain, body: Expr, values: Values, at: Instance) -> Iterator[int]:
    """How often the body is worked out, and the terms of the aggregates in it, in parts that add up to that."""
    parts = (part for expr in (body, domain.condition) if expr for part in _outermost(expr))
    aggregates = [part for part in parts if isinstance(part, OverList)]
    if domain.binders and not aggregates:
        for outer in instances(Domain(domain.binders[:-1]), values, at):
            yield 1 + len(choices(domain.binders[-1], values, outer)[: sys.maxsize])  # `len` can count no further.
        return
    for inner in instances(Domain(domain.binders), values, at):
        yield 1
        for aggregate in aggregates:
            yield from _evaluations(aggregate.domain, children(aggregate)[0], values, inner)


def holds(draft: InputDraft, condition: Expr, at: Instance) -> bool:
    """What cannot be worked out here, such as a graph's property, is taken to hold."""
    if isinstance(condition, ListHas):
        return list_holds(draft, condition, at)
    return draft.value_of(condition, at) is not False


class _Repair:
    def __init__(self, draft: InputDraft, rng: Rng) -> None:
        self._draft, self._rng = draft, rng

    def repair_constraint(self, constraint: FoldedConstraint) -> None:
        draft, body = self._draft, constraint.body
        for at in instances(constraint.domain, draft.values, {}):
            if isinstance(body, ListHas):
                if not list_holds(draft, body, at):
                    (EditedCells if body.prop.is_of_grid else EditedRows)(draft, body, at, self._rng).repair()
            elif isinstance(body, GraphHas):
                # One repair serves all the properties of these edges, but only this one has its marked vertices.
                if draft.structure.graphs[body.key].edges is body or body.marked:
                    EdgeRepair(draft, body, at, self._rng).repair()
            elif not holds(draft, body, at):
                self._repair(body, at)
        if not draft.changed.isdisjoint(draft.structure.sizes):
            draft.fit()

    def _repair(self, condition: Expr, at: Instance) -> None:
        draft = self._draft
        match condition:
            case Matches(Ref() as ref, pattern) if slot := draft.slot_of(ref, at):
                draft.put(*slot, conformed(pattern, draft.get(*slot), self._rng))
            case NumberHas(Ref() as ref, prop) if slot := draft.slot_of(ref, at):
                if not self._guess(condition, at, True):
                    low, high = draft.limits(slot)
                    tried = prop.repair(draft.get(*slot), range(low, high + 1))
                    if (found := next((n for n in tried if low <= n <= high and prop.check(n)), None)) is not None:
                        draft.put(*slot, found)
            case Compare(operands, ops) if type_of(operands[0]) is not Type.TEXT:
                for operand in operands:
                    if isinstance(operand, Ref) and (slot := draft.slot_of(operand, at)):
                        self._clamp(slot)
                for index, op in enumerate(ops):
                    link = Compare(operands[index : index + 2], (op,))
                    if not holds(draft, link, at) and not (op != "!=" and self._close_gap(link, at)):
                        self._guess(link, at, True)
            case _:
                self._guess(condition, at, True)

    def _clamp(self, slot: Slot) -> None:
        if (value := self._draft.clamped(slot, self._draft.amount(slot))) != self._draft.get(*slot):
            self._draft.put(*slot, value)

    def _slots(self, expr: Expr, at: Instance) -> list[Slot]:
        """Those outside aggregates, the cheapest to change first."""
        draft = self._draft
        found = [
            slot for part in _outside_aggregates(expr) if isinstance(part, Ref) and (slot := draft.slot_of(part, at))
        ]
        usable = [slot for slot in dict.fromkeys(reversed(found)) if slot.variable not in draft.spec.tags]
        return sorted(
            usable, key=lambda slot: (slot in draft.chosen, slot.variable in draft.structure.sizes, -len(slot.position))
        )

    def _close_gap(self, link: Compare, at: Instance) -> bool:
        """Move numbers, lengths and then the terms of aggregates until a comparison holds."""
        draft, op = self._draft, link.ops[0]
        difference = Binary("-", *link.operands)
        goal = {"<": -1, ">": 1}.get(op, 0) * (1 if type_of(difference) is Type.INT else Fraction(1, 10**18))
        slots = self._slots(link, at)
        aggregates = [
            (side, sign) for side, sign in zip(link.operands, (1, -1), strict=True) if isinstance(side, Aggregate)
        ]
        cheap = [
            slot
            for slot in slots
            if not aggregates or not (slot in draft.chosen or slot.variable in draft.structure.sizes)
        ]
        for slot in cheap:
            self._steer(slot, difference, at, goal)
            if holds(draft, link, at):
                return True
        for aggregate, sign in aggregates:
            if (now := draft.value_of(difference, at)) is not None:
                self._move_aggregate(aggregate, at, (goal - now) * sign)
            if holds(draft, link, at):
                return True
        return False

    def _steer(self, slot: Slot, expr: Expr, at: Instance, goal: Number) -> Number:
        """Bring `expr` to `goal` or just past it, as if it were linear in the slot. Gives how far it moved."""
        draft, before, amount = self._draft, self._draft.get(*slot), self._draft.amount(slot)
        start = draft.value_of(expr, at)
        draft.put(*slot, draft.with_amount(slot, amount + 1))
        probe = draft.value_of(expr, at)
        draft.put(*slot, before)
        if start is None or probe is None or probe == start:
            return 0
        steps = Fraction(goal - start) / (probe - start)
        draft.put(*slot, draft.clamped(slot, amount + (math.ceil(steps) if steps > 0 else math.floor(steps))))
        now: Number | None = draft.value_of(expr, at)
        if now is None or (now - start) * (goal - start) <= 0:
            draft.put(*slot, before)
            return 0
        return now - Fraction(start)

    def _move_aggregate(self, aggregate: Aggregate, at: Instance, change: Number) -> None:
        draft, term, rising = self._draft, aggregate.operand, change > 0
        rows = [(row, self._slots(term, row)) for row in instances(aggregate.domain, draft.values, at)]
        rows = sorted(self._rng.shuffled(rows), key=lambda row: not draft.chosen.isdisjoint(row[1]))
        extreme = draft.value_of(aggregate, at) if aggregate.function in ("min", "max") else None
        for row, slots in rows:
            if (value := draft.value_of(term, row)) is None or not slots:
                continue
            if extreme is not None:
                if (value < extreme + change) == rising:
                    self._steer(slots[0], term, row, extreme + change)
                    if rising == (aggregate.function == "max"):
                        return
                continue
            if aggregate.function == "sum":
                change -= self._steer(slots[0], term, row, value + change)
            elif value != rising and self._guess(term, row, rising):
                change -= 1 if rising else -1
            if change == 0 or (change > 0) != rising:
                return

    def _guess(self, condition: Expr, at: Instance, wanted: bool) -> bool:
        """Try likely values in each slot of a condition, until it is as wanted."""
        draft = self._draft
        for slot in self._slots(condition, at):
            before = draft.get(*slot)
            for value in self._guesses(slot, condition, at):
                draft.put(*slot, value)
                if draft.value_of(condition, at) is wanted:
                    return True
            draft.put(*slot, before)
        return False

    def _guesses(self, slot: Slot, condition: Expr, at: Instance) -> Iterator[Any]:
        draft, rng, variable = self._draft, self._rng, slot.variable
        before, amount, (low, high) = draft.get(*slot), draft.amount(slot), draft.limits(slot)
        mentioned: list[Any] = []
        for part in _outside_aggregates(condition):
            if isinstance(part, In):
                mentioned += sorted(part.options, key=lambda option: option in draft.structure.counted)
            elif isinstance(part, Const | Letter | Ref | Binary) and type_of(part) is not Type.BOOL:
                mentioned.append(draft.value_of(part, at))
        if variable.is_text:
            yield from (text for text in mentioned if isinstance(text, str) and low <= len(text) <= high)
            alphabet = draft.structure.alphabets[variable]
            yield from draft.structure.options.get(variable, ()) if variable.kind is not Kind.CHAR else alphabet
            yield from (with_other_character(before, alphabet, rng) for _ in range(3))
            return
        if variable.kind is Kind.DECIMAL and any(_is_decimals(part) for part in _outside_aggregates(condition)):
            yield from (
                with_places(before, places) for places in mentioned if isinstance(places, int) and 0 <= places < 99
            )
        amounts = [draft.amount_of(slot, number) for number in mentioned if isinstance(number, Number)]
        amounts += [amount + step for reach in (1, 3) for step in rng.shuffled(range(-reach, reach + 1))]
        if variable not in draft.structure.sizes:
            amounts += [low, *(rng.integer(low, high) for _ in range(3))]
        else:
            amounts = [each for each in amounts if each <= 2 * amount + 3]
        yield from (draft.with_amount(slot, each) for each in amounts if low <= each <= high)


def _is_decimals(expr: Expr) -> bool:
    return isinstance(expr, Function) and expr.function == "decimals"


def _outermost(expr: Expr) -> Iterator[Expr]:
    """Its parts, but not those inside an aggregate."""
    yield expr
    for child in () if isinstance(expr, OverList) else children(expr):
        yield from _outermost(child)


def _outside_aggregates(expr: Expr) -> Iterator[Expr]:
    return (part for part in _outermost(expr) if not isinstance(part, OverList))
