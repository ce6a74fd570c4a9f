"""Draws one column of words or lines, whose lengths are drawn already."""

from __future__ import annotations

from typing import Any

import numpy as np

from judgepack.generation.analysis.algebra import refs_to
from judgepack.generation.analysis.spelling import Automaton, automaton_of, is_pattern_of
from judgepack.generation.analysis.steps import Distinct, Leftover, Step
from judgepack.generation.analysis.tallies import as_tally
from judgepack.generation.columns import exact
from judgepack.generation.columns.exact import full
from judgepack.generation.columns.groups import Groups, some_of
from judgepack.generation.solving.constructions import construct_once_corrected
from judgepack.generation.solving.draft import TableDraft, blame
from judgepack.generation.solving.echoes import echoed_letters
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.listing import picked
from judgepack.generation.solving.table import MAX_BYTES, Stuck, TooBig
from judgepack.generation.solving.values import OF_TWO_LETTERS, letters, shared_letters, walls
from judgepack.generation.solving.words import with_words
from judgepack.generation.style import WORD_SHAPES, shape_of
from judgepack.language.model import Aggregate, Compare, Const, In, ListHas, Matches, OverList, Ref
from judgepack.language.walk import free_in, walk
from judgepack.shapes.rng import Ints

_OF_FEW_LETTERS = (*OF_TWO_LETTERS, "max", "one-letter", "periodic")
_ROUNDS = 25
"""Of correcting, after which earlier values are blamed: most likely the lengths."""


def draw_texts(draft: TableDraft, step: Step) -> None:
    _Texts(draft, step).draw()


class _Texts:
    def __init__(self, draft: TableDraft, step: Step) -> None:
        self._draft, self._step, self._rng = draft, step, draft.rng
        self._measure = draft.analysis.encoded.measures[step.variable]
        self._lengths, frame = draft.table.columns[self._measure], draft.frame(step.axis)
        self._live = frame.holds(step.presence) if step.presence else np.ones(frame.size, bool)
        self._column = np.full(frame.size, "", object)
        if kept := draft.kept(step):
            self._column[kept[0]] = kept[1][kept[0]]
            self._live = self._live & ~kept[0]
        draft.table.columns[step.variable] = self._column
        self._automaton = automaton_of(step)

    def draw(self) -> None:
        draft, step, rows = self._draft, self._step, np.flatnonzero(self._live)
        total = sum(self._lengths[rows].tolist()) if self._lengths.dtype == object else int(self._lengths[rows].sum())
        if max(total, exact.most(self._lengths)) > MAX_BYTES // 2:
            message = f"`{step.variable.name}` would pass {MAX_BYTES >> 21} MiB, the limit for text"
            raise TooBig(message, step.variable.place)
        draft.table.work.allow(total // 4)
        if not (possible := self._automaton.allows(self._lengths[rows])).all():
            del draft.table.columns[step.variable]
            raise Stuck((leftover.fact.reasons[0] for leftover in step.leftovers), step.axis, rows[~possible])
        words = Groups(self._lengths[rows])
        wanted = echoed_letters(draft, step, self._wanted(words), words, self._automaton.alphabet)
        self._column[rows] = self._automaton.spell(wanted, words)
        self._correct([each for each in step.leftovers if not is_pattern_of(step, each.fact)])

    def _wanted(self, words: Groups) -> Ints:
        draft, alphabet = self._draft, self._automaton.alphabet
        if draft.style.picks is not None:
            return np.asarray(picked(draft, 0, len(alphabet) - 1, words.size), np.int64)
        # A plan gives both shapes to rows of one length, and there the grid's comes first, as for arrays of `char`.
        is_row = self._step.axis not in (None, draft.analysis.encoded.spec.case_axis)
        as_grid = is_row and draft.analysis.steps[self._measure].is_tied and draft.style.texts not in ("min", "max")
        field, shape = shape_of(draft.style, self._step, *(("grids", "texts") if as_grid else ("texts", "grids")))
        count = len(alphabet) if draft.style.spread is None else min(len(alphabet), draft.style.spread + 1)
        if shape in _OF_FEW_LETTERS and not self._automaton.is_free:
            # Signs mostly stand at fixed places in a pattern, so they cannot fill a word.
            count = min(count, sum(chr(char).isalnum() for char in alphabet) or count)
        is_grid = field == "grids" and self._live.all() and self._step.axis and len(alphabet) > 1
        if is_grid and (blocked := walls(self._rng, shape, draft.table.groups[self._step.axis], words)) is not None:
            blank, others = max(alphabet.find(b"."), 0), self._rng.integers(1, len(alphabet) - 1, words.size)
            return np.where(blocked, (blank + others) % len(alphabet), blank)
        if shape in WORD_SHAPES:
            return with_words(self._rng, shape, draft.words, alphabet.decode(), words)
        count = shared_letters(draft, self._step, shape, count)
        return letters(self._rng, shape if field == "texts" else "random", count, words, draft.style.hashes)

    def _respell(self, rows: Ints, automaton: Automaton) -> None:
        rows = rows[self._live[rows] & automaton.allows(self._lengths[rows])]
        words = Groups(self._lengths[rows])
        self._column[rows] = automaton.spell(letters(self._rng, "random", len(automaton.alphabet), words), words)

    def _correct(self, leftovers: list[Leftover]) -> None:
        draft = self._draft
        for round_ in range(_ROUNDS + 1):
            for rule in self._step.distinct:
                self._separate(rule)
            for fact in self._step.orders:
                assert isinstance(fact.body, ListHas)
                self._sort(draft.root.instances(fact.domain), fact.body)
            construct_once_corrected(draft, self._step)
            failures = [(leftover, frame) for leftover in leftovers if (frame := draft.failing(leftover.fact)).size]
            if not failures:
                return
            draft.table.work.reasons = failures[0][0].fact.reasons
            draft.table.work.spend(4 * len(self._column))
            rows = np.concatenate([self._correct_once(leftover, frame) for leftover, frame in failures])
            if round_ == _ROUNDS or (round_ > 2 and all(self._needs_new_words(each) for each, _ in failures)):
                raise Stuck(failures[0][0].fact.reasons, self._step.axis, np.unique(rows))

    def _needs_new_words(self, leftover: Leftover) -> bool:
        """Whether a fact that keeps failing has most likely used up the words of some length."""
        return isinstance(leftover.fact.body, ListHas) or self._avoiding(leftover) is not None

    def _avoiding(self, leftover: Leftover) -> Ref | None:
        """The `t[j]` of `s[i] != t[j]`, which must not be among the words of another list."""
        for total in self._step.counts:
            tally = as_tally(total.aggregate)
            if total.fact is leftover.fact and total.factor < 0 and tally and total.ref in tally.asked:
                return total.ref
        return None

    def _correct_once(self, leftover: Leftover, failing: Frame) -> Ints:
        """Try a text that the fact mentions, one that matches a pattern in it, or just another."""
        if avoiding := self._avoiding(leftover):
            self._respell(failing.rows_of(avoiding), self._automaton)
            return failing.rows_of(avoiding)
        fact, variable = leftover.fact, self._step.variable
        ref = self._rng.choice(leftover.refs) if leftover.refs else refs_to(variable, *fact.exprs)[0]
        if not leftover.refs:
            part = next((p for p in walk(fact.body) if isinstance(p, Aggregate | ListHas) and ref in walk(p)), None)
            if part is None or any(isinstance(inner, OverList) for inner in list(walk(part))[1:]):
                raise blame(fact, failing)
            inner = failing.instances(part.domain)
            groups = inner.within(failing)
            if not groups.counts.all():
                raise blame(fact, failing)
            if isinstance(part, ListHas) and part.demand:
                return inner.rows_of(ref)[inner.offenders(part, groups)]
            failing = inner.picked(some_of(self._rng, groups.owner, np.ones(failing.size, np.int64)))
        rows = failing.rows_of(ref)
        ways: list[Any] = [None]  # None is any other text. A likely way is listed three times.
        for test in walk(fact.body):
            if isinstance(test, Matches) and test.operand == ref:
                ways += [test.pattern] * 3
            elif isinstance(test, In) and test.operand == ref:
                ways += map(Const, test.options)
            elif isinstance(test, Compare) and ref in test.operands and "!=" not in test.ops:
                sides = (side for side in test.operands if side != ref and isinstance(side, Const | Ref))
                ways += [side for side in sides if free_in(side) <= free_in(ref)] * 3
        way = self._rng.choice(ways)
        if isinstance(way, Const | Ref):
            self._copy(rows, full(failing.spelt(failing.value(way)), len(rows)))
        else:
            self._respell(rows, automaton_of(self._step, way) if way else self._automaton)
        return rows

    def _copy(self, rows: Ints, texts: Any) -> None:
        fits = self._live[rows] & (np.fromiter(map(len, texts), np.int64, len(rows)) == self._lengths[rows])
        self._column[rows[fits]] = texts[fits]
        self._draft.table.doubtful = True  # They may not match the patterns.

    def _sort(self, outer: Frame, order: ListHas) -> None:
        inner = outer.instances(order.domain)
        if inner.size and self._live.all():
            rows = inner.rows_of(refs_to(self._step.variable, *order.key)[0])
            moved = rows[inner.within(outer).order(*(full(inner.value(key), inner.size) for key in order.key))]
            self._lengths = self._draft.table.columns[self._measure] = self._lengths.copy()
            self._column[rows], self._lengths[rows] = self._column[moved], self._lengths[moved]
            self._draft.table.doubtful = True  # The lengths have moved, away from whatever depended on them.

    def _separate(self, rule: Distinct) -> None:
        outer = self._draft.root.instances(rule.fact.domain)
        inner = outer.instances(rule.domain)
        if inner.size < 2:
            return
        rows, groups = inner.rows_of(rule.ref), inner.within(outer)
        others = (full(inner.value(key), inner.size).tolist() for key in rule.others)
        owners = list(zip(groups.owner.tolist(), *others, strict=True)) if rule.others else groups.owner.tolist()
        used: dict[Any, set[str]] = {}
        again: dict[tuple[Any, int], list[int]] = {}
        order = np.argsort(self._live[rows], kind="stable")
        for at, row, word in zip(order.tolist(), rows[order].tolist(), self._column[rows[order]].tolist(), strict=True):
            if word in (seen := used.get(owners[at]) or used.setdefault(owners[at], set())):
                again.setdefault((owners[at], len(word)), []).append(row)
            seen.add(word)
        for (owner, length), needy in again.items():
            fresh = self._unused(length, len(needy), used[owner])
            self._column[needy[: len(fresh)]] = fresh

    def _unused(self, length: int, count: int, used: set[str]) -> list[str]:
        """Up to `count` new words, which differ in their last letters."""
        base, enough = len(self._automaton.alphabet), 2 * (len(used) + count)
        ending = next((size for size in range(min(length, 40)) if base**size >= enough * 8), min(length, 40))
        there_are = base**ending
        tries = min(there_are, enough if there_are < 2 * enough else 3 * count + 8)
        wanted = np.repeat(self._rng.integers(0, base - 1, length)[None], tries, axis=0)
        wanted[:, length - ending :] = (
            self._rng.distinct(0, there_are - 1, tries)[:, None] // base ** np.arange(ending) % base
        )
        candidates = self._automaton.spell(wanted.reshape(-1), Groups(np.full(tries, length)))
        fresh = [word for word in dict.fromkeys(candidates.tolist()) if word not in used][:count]
        used.update(fresh)
        return fresh
