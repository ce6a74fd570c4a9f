"""Doubting the reference with no second solution: some changes to an input should leave its answer as it was."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from judgepack.diagnostics import SpecError
from judgepack.generation.edits.cases import split_cases
from judgepack.generation.edits.symmetries import Symmetry, symmetries
from judgepack.judging.spread import is_category
from judgepack.language.model import Spec
from judgepack.language.write import write_input
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import SMALL
from judgepack.search.sources import Draw
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader
from judgepack.workspace.model import Problem

_ALMOST_ALWAYS = 0.8
"""A change that nobody declared must keep the answer at least this often, for each kind of answer, to be believed."""
_EVIDENCE = 40
"""And it must have kept it this many times, counting each answer only a few times unless it is a word like YES."""
_SAME_ANSWER = 3
_TELLING = 6
"""A change that moves fewer words than this shows little by keeping the answer."""
_SEEDS_WHILE_SHRINKING = 6
_MOST_CASES = 12
_FIRST_CASE_LABEL = re.compile(rb"\A(\s*[^\d\s-][^\d\n]*)1(?!\d)")
"""Such as `Case #1` or `Game 1`."""


@dataclass(frozen=True)
class InputAndAnswer:
    input: str
    answer: str


@dataclass(frozen=True)
class Contradiction:
    """The reference's answers to inputs that should have the same."""

    when: str
    is_declared: bool
    held: int
    failed: int
    original: InputAndAnswer
    changed: list[InputAndAnswer]
    """One input, or each case alone."""


@dataclass(eq=False)
class _Claim:
    when: str
    is_declared: bool
    symmetry: Symmetry | None
    """None for running the cases alone."""
    held: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    """Both by the kind of answer."""
    answers: Counter[bytes] = field(default_factory=Counter)
    smallest: tuple[Draw, int] | None = None
    """On which it failed, with the change's seed."""

    @property
    def is_settled(self) -> bool:
        if self.is_declared:
            return self.smallest is not None
        return self.failed.total() >= 8 and self.failed.total() > self.held.total()

    @property
    def is_believed(self) -> bool:
        rates = (self.held[kind] / (self.held[kind] + count) for kind, count in self.failed.items())
        return self.is_declared or (self.held.total() >= _EVIDENCE and all(rate >= _ALMOST_ALWAYS for rate in rates))


def _claims(problem: Problem, spec: Spec) -> list[_Claim]:
    suited, declared = symmetries(spec), set(problem.unchanged_by)
    claims = [_Claim(each.when, not declared.isdisjoint(each.names), each) for each in suited]
    names = [name for each in suited for name in each.names]
    if spec.cases:
        claims.append(_Claim("each case is run alone", "cases" in declared, None))
        names.append("cases")
    for name in problem.unchanged_by:
        if name not in names or not problem.kind.has_answers:
            fitting = ", ".join(dict.fromkeys(names)) if problem.kind.has_answers else ""
            hint = f"those that do are {fitting}" if fitting else "none does"
            raise SpecError(f"`unchanged_by: {name}` does not suit the input of {problem.id}", hint=hint)
    if constructor := problem.constructor:
        # These changes do not pass through it, and may break a guarantee that no validator checks.
        claims = [each for each in claims if each.is_declared or (constructor.is_by_case and not each.symmetry)]
    return claims if problem.kind.has_answers else []


def _in_order(words: list[bytes]) -> bytes:
    """Numbers by their value, so that a checker with a tolerance compares each with its like."""

    def rank(word: bytes) -> tuple[float, bytes]:
        try:
            return float(word), word
        except ValueError:
            return math.inf, word

    return b" ".join(sorted(words, key=rank)) + b"\n"


class Invariance:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, spec: Spec) -> None:
        self._evaluator, self._spec = evaluator, spec
        self._claims = _claims(evaluator.judge.problem, spec)
        self._read = Reader(spec).read

    @property
    def has_doubts(self) -> bool:
        return any(claim.smallest and claim.is_believed for claim in self._claims)

    def try_change(self, rng: Rng) -> None:
        """One change, on one input that has been tried."""
        pool, claims = self._evaluator.pool, [claim for claim in self._claims if not claim.is_settled]
        if not claims or not pool.by_kind:
            return
        claim = rng.choice(claims)
        among = (pool.with_rare_answer(rng), pool.trials, pool.spares or pool.trials)
        trial = rng.choice(rng.choice(among))
        seed = rng.integer(0, 2**31)
        if len(trial.data) > 4 * SMALL or not (changed := self._changed(claim, trial.data, seed)):
            return
        if (is_kept := self._keeps(trial.data, trial.answer, changed, self._quick_answer)) is None:
            return
        kind = next(filter(is_category, trial.kinds), "") if len(trial.kinds) == 1 else ""
        if not is_kept:
            claim.failed[kind] += 1
            if not claim.smallest or len(trial.data) < len(claim.smallest[0].data):
                claim.smallest = trial.draw, seed
        elif len(changed) > 1 or sum(map(bytes.__ne__, trial.data.split(), changed[0].split())) >= _TELLING:
            claim.answers[trial.answer] += 1
            claim.held[kind] += kind.isalpha() or claim.answers[trial.answer] <= _SAME_ANSWER

    def contradictions(self, seconds: float) -> Iterator[Contradiction]:
        """Each shrunk for up to its part of `seconds`, and confirmed by the real program."""
        failed = [claim for claim in self._claims if claim.smallest and claim.is_believed]
        for claim in failed:
            assert claim.smallest
            for data, seed in (self._shrunk(claim, seconds / len(failed)), (claim.smallest[0].data, claim.smallest[1])):
                if found := self._confirmed(claim, data, seed):
                    yield found
                    break

    def _changed(self, claim: _Claim, data: bytes, seed: int) -> list[bytes]:
        """Empty if the change does nothing, or makes the input illegal."""
        values = self._read(data)
        if claim.symmetry:
            parts = [claim.symmetry.applied(self._spec, values, Rng(seed))]
        elif len(parts := split_cases(self._spec, values)) > _MOST_CASES or not self._allows_one_case():
            return []
        inputs = [write_input(self._spec, part) for part in parts]
        return inputs if inputs != [data] and all(self._evaluator.is_legal(each, None) for each in inputs) else []

    def _allows_one_case(self) -> bool:
        counts = (name for name in self._spec.variables.values() if not name.axes)
        return all((self._spec.ranges[name.name].low or 0) <= 1 for name in counts)

    def _keeps(
        self, data: bytes, answer: bytes, changed: list[bytes], answering: Callable[[bytes], bytes | None]
    ) -> bool | None:
        """None if the reference gives no answer. One that has an entry for each row may come in another order."""
        answers = [answering(each) for each in changed]
        if None in answers:
            return None
        judge, accepts = self._evaluator.judge, self._evaluator.checker.surely_accepts
        parts = [each.rstrip() + b"\n" for each in answers if each is not None]
        joined = b"".join(parts)
        old, new = answer.split(), joined.split()
        if len(changed) > 1:
            numbered = b"".join(_FIRST_CASE_LABEL.sub(rb"\g<1>%d" % at, each) for at, each in enumerate(parts, 1))
            return any(old == each.split() or accepts(data, each, answer) for each in dict.fromkeys((joined, numbered)))
        # With many right answers, a witness may name rows; what it proves usually stands first.
        return (
            sorted(old) == sorted(new)
            or bool(judge.custom and old[:1] == new[:1])
            or accepts(changed[0], answer, joined)
            or (not judge.custom and accepts(changed[0], _in_order(old), _in_order(new)))
        )

    def _quick_answer(self, data: bytes) -> bytes | None:
        trial = self._evaluator.reference_runs.on(Draw(None, data, "changed to test the reference"))
        return trial.answer if trial else None

    def _real_answer(self, data: bytes) -> bytes | None:
        comparer = self._evaluator.comparer
        run = comparer.run(comparer.reference, data, None)
        return run.printed if run.passed else None

    def _shrunk(self, claim: _Claim, seconds: float) -> tuple[bytes, int]:
        assert claim.smallest
        clock, (start, first_seed) = self._evaluator.clock, claim.smallest
        seeds, end = {start.data: first_seed}, clock.now() + seconds

        def fails(draw: Draw) -> bool:
            if clock.now() > end or (answer := self._quick_answer(draw.data)) is None:
                return False
            for seed in range(first_seed, first_seed + (_SEEDS_WHILE_SHRINKING if claim.symmetry else 1)):
                changed = self._changed(claim, draw.data, seed)
                if changed and self._keeps(draw.data, answer, changed, self._quick_answer) is False:
                    seeds[draw.data] = seed
                    return True
            return False

        simplest = start.simpler(fails, clock.deadline(seconds)) or start
        return simplest.data, seeds.get(simplest.data, first_seed)

    def _confirmed(self, claim: _Claim, data: bytes, seed: int) -> Contradiction | None:
        changed = self._changed(claim, data, seed)
        answers = {each: self._real_answer(each) for each in (data, *changed)}
        if (
            (answer := answers[data]) is None
            or not changed
            or self._keeps(data, answer, changed, answers.get) is not False
        ):
            return None
        if not claim.is_declared and self._is_vouched_for(answers):
            return None
        original, *others = (
            InputAndAnswer(
                each.decode(errors="backslashreplace"), (answers[each] or b"").decode(errors="backslashreplace")
            )
            for each in (data, *changed)
        )
        return Contradiction(claim.when, claim.is_declared, claim.held.total(), claim.failed.total(), original, others)

    def _is_vouched_for(self, answers: dict[bytes, bytes | None]) -> bool:
        """Where another solution gives the same answers, the change does matter."""
        comparer = self._evaluator.comparer
        others = [each for each in comparer.solutions if each.witness and each.name != comparer.reference.name]
        return any(all(comparer.run(each, *pair).passed for pair in answers.items()) for each in others)
