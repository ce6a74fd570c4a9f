"""Ways to come by new inputs: drawing them, and changing or growing useful ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from judgepack.diagnostics import SpecError
from judgepack.generation.edits.cases import split_cases
from judgepack.generation.edits.grow import WAYS, grow
from judgepack.generation.edits.mutate import mutate, splice
from judgepack.generation.generate import generate
from judgepack.generation.style import Style, random_style, with_random_shapes
from judgepack.language.model import Spec, Values
from judgepack.language.write import write_input
from judgepack.search.dictionary import misspellings
from judgepack.search.lab import SHARPNESS, Lab
from judgepack.search.narrowings import Narrowings
from judgepack.search.trial import SMALL, WORD, Trial
from judgepack.shapes.numbers import log_uniform
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

EDITABLE = 200 << 10
"""Editing parsed values is too slow for larger inputs."""
_GROW_SECONDS = 1.0


@dataclass(frozen=True)
class SeededGenerator:
    """One of the setter's generators."""

    name: str
    make: Callable[[int], bytes]


class Breeder:
    """Each public method tries one input or a few."""

    def __init__(self, lab: Lab, spec: Spec) -> None:
        self.lab = lab
        self.spec = spec
        problem = lab.judge.problem
        self._specs: Mapping[str | None, Spec] = {
            None: spec,
            **{each.name: each.spec or spec for each in problem.subtasks},
        }
        self._narrowings = Narrowings(self._specs)
        self._read = lru_cache(maxsize=256)(Reader(spec).read)

    def draw(self, rng: Rng, least: float, most: float) -> Trial | None:
        """A random style, at a scale from `least` to `most`."""
        subtask = rng.choice(list(self._specs))
        style = random_style(self._specs[subtask], rng, rng.real(least, most))
        if style.spread is None and rng.chance(0.3):  # Ties and coincidences need few values.
            style = replace(style, spread=1 + log_uniform(rng, 1, 4 * (style.cap or 1000)))
        return self._drawn(self._specs[subtask], subtask, style, rng)

    def swarm(self, rng: Rng) -> list[Trial]:
        """A few modest inputs from one narrowing, which is rated by what they show."""
        if not (narrowing := self._narrowings.choose(rng)):
            return []
        trials = []
        for _ in range(5):
            style = Style(size=rng.choice(["random", "large"]), cap=rng.choice([8, 20, 60]), cases=1)
            style = with_random_shapes(style, rng) if rng.chance(0.3) else style
            if not (trial := self._drawn(narrowing.spec, narrowing.subtask, style, rng, ranked=True)):
                break
            trials.append(trial)
        variety = len({trial.answer for trial in trials})
        self._narrowings.rate(narrowing, variety + sum(trial.measures.get(SHARPNESS, 0) for trial in trials) / 5)
        return trials

    def _drawn(self, spec: Spec, subtask: str | None, style: Style, rng: Rng, ranked: bool = False) -> Trial | None:
        lab = self.lab
        accept = (lambda data: lab.accepts(data, subtask)) if lab.judge.problem.all_validators else None
        if lab.dictionary.words and rng.chance(0.2):
            style = replace(style, texts="sample-words")
        try:
            data = generate(spec, rng.integer(0, 2**62), style, accept, lab.dictionary.words, 30 if accept else 4)
        except SpecError:  # A style or a narrowing may ask for what the spec rules out.
            return None
        return lab.attempt(data, "drawn at random", rng, ranked=ranked)

    def mutate(self, rng: Rng) -> None:
        limit = rng.choice([SMALL // 16, SMALL], [5, 1])
        if parent := self.lab.pool.parent(rng, lambda trial: len(trial.data) < limit):
            self._descend(parent, rng, 4)

    def splice(self, rng: Rng) -> None:
        first, second = (self.lab.pool.parent(rng, lambda trial: len(trial.data) < SMALL) for _ in range(2))
        if first and second:
            self.attempt(splice(self.spec, self.one_case(first, rng), self.one_case(second, rng), rng), "spliced", rng)

    def climb(self, rng: Rng) -> None:
        """Push a record further."""
        if (holder := self.lab.pool.record_holder(rng)) and len(holder.data) < 4 * SMALL:
            self._descend(holder, rng, 8)

    def sharpen(self, rng: Rng) -> None:
        """Climb towards a modest input that kills many subtle mutants at once."""
        known = self.lab.pool.parent(rng, lambda trial: SHARPNESS in trial.measures)
        entrants = [
            trial for trial in ([known] if known and rng.chance(0.5) else self.swarm(rng)) if len(trial.data) < SMALL
        ]
        best = max(entrants, key=lambda trial: trial.measures.get(SHARPNESS, 0), default=None)
        for _ in range(8):
            if best and (child := self._child(self.one_case(best, rng), rng, ranked=True)):
                best = max(child, best, key=lambda trial: trial.measures.get(SHARPNESS, 0))

    def misspell(self, rng: Rng) -> None:
        """Put in a near miss of a word from the dictionary, which a careless match takes for the word itself."""
        holder = self.lab.pool.parent(rng, lambda trial: len(trial.data) < SMALL // 8)
        words = [
            word for word in self.lab.dictionary.words if len(word) > 1 and holder and word.encode() in holder.data
        ]
        if holder and words:
            word = rng.choice(words)
            for how, near in misspellings(word, rng).items():
                data = holder.data.replace(word.encode(), near.encode())
                self.lab.attempt(data, "misspelt", rng, (WORD, (word, how), f"holds `{word}` with {how}"))

    def grow(self, rng: Rng) -> None:
        """Make an input larger step by step, for as long as it keeps a rare kind of answer."""
        pool = self.lab.pool
        trial = (
            pool.record_holder(rng) if rng.chance(0.25) else pool.parent(rng, lambda trial: len(trial.data) < EDITABLE)
        )
        if not trial or len(trial.data) > EDITABLE:
            return
        values, way = self.one_case(trial, rng), rng.choice(WAYS)
        rarest = min(trial.kinds, key=lambda kind: pool.kind_counts[kind], default=None)
        for factor in (rng.integer(2, 4), rng.integer(2, 30), 10**9 if rng.chance(0.3) else rng.integer(2, 100)):
            values = grow(self.spec, values, rng, factor, way, _GROW_SECONDS)
            grown = self.attempt(values, f"grown ({way})", rng)
            if not grown or len(grown.data) > EDITABLE:
                return
            if rarest not in grown.kinds and grown not in pool.records.values():
                return

    def isolate(self, rng: Rng) -> None:
        """Try some cases of a file alone, those with the rarest answers first."""
        trial = self.lab.pool.parent(rng, lambda trial: len(trial.kinds) > 1 and len(trial.data) < EDITABLE)
        if not trial:
            return
        cases, lines = split_cases(self.spec, self._read(trial.data)), trial.answer.splitlines()
        order = [int(index) for index in rng.permutation(len(cases))]
        if len(lines) == len(cases):
            counts = Counter(lines)
            order.sort(key=lambda index: counts[lines[index]])
        for index in order[:6]:
            self.attempt(cases[index], "one case of a larger file", rng)

    def one_case(self, trial: Trial, rng: Rng) -> Values:
        values = self._read(trial.data)
        return rng.choice(split_cases(self.spec, values) or [values]) if self.spec.cases else values

    def attempt(self, values: Values, origin: str, rng: Rng) -> Trial | None:
        return self.lab.attempt(write_input(self.spec, values), origin, rng)

    def _descend(self, parent: Trial, rng: Rng, children: int) -> None:
        start = self.one_case(parent, rng)
        for _ in range(children):
            if (child := self._child(start, rng)) and child.energy:
                start = self._read(child.data)

    def _child(self, values: Values, rng: Rng, ranked: bool = False) -> Trial | None:
        for _ in range(rng.choice([1, 1, 2, 4])):
            values = mutate(self.spec, values, rng, self.lab.dictionary.entries)
        return self.lab.attempt(write_input(self.spec, values), "mutated", rng, ranked=ranked)


def from_generators(lab: Lab, sources: Sequence[SeededGenerator], rng: Rng) -> None:
    source, seed = rng.choice(sources), rng.integer(0, 2**31 - 1)
    lab.attempt(source.make(seed), "generator: " + source.name.replace("{seed}", str(seed)), rng)
