"""Drawing the tests of one row: in order of strength, passing over those that fall within an easier kind."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count, islice
from typing import TYPE_CHECKING

from judgepack.diagnostics import SpecError
from judgepack.engine.engine import Engine
from judgepack.finished import Blob
from judgepack.generation.starved import Shortfall, Starved
from judgepack.language.model import Constraint
from judgepack.workflows.inputs.kept_draws import KeptDraws, Order
from judgepack.workflows.inputs.points.easier import EasierKind, RowSurveyor, with_constraints
from judgepack.workflows.inputs.points.numbering import fingerprint
from judgepack.workspace.model import MIB, Drawn, PointRow, Problem

if TYPE_CHECKING:
    from judgepack.generation.planning.outline import Outline
    from judgepack.generation.style import Style

_MOST_ESCAPES = 4
"""For one input."""
_PATIENCE = 2
"""Styles that are tried before it is asked whether an easier kind can be left at all."""
_SPARE_STYLES, _CHEAP_BYTES = 5, 8 * MIB
"""Once this much has been drawn for a row, only so many more styles are tried than it has points."""
_SPARE_TRIES = 6
"""For each test, once every style has had its turn."""


@dataclass(frozen=True)
class RowInput:
    name: str
    description: str
    input: Blob
    kinds: Sequence[EasierKind]
    """Those that it falls within."""
    is_smaller: bool
    """Than its style asked for."""
    shortfall: Shortfall | None
    """None where it would blame a rule that the setter never wrote."""


class RowDrawer:
    def __init__(
        self, engine: Engine, problem: Problem, row: PointRow, draws: KeptDraws, surveyor: RowSurveyor
    ) -> None:
        # A constructor may print any number for the point, which is put right afterwards.
        spec = row.unnumbered.spec if problem.constructor else row.subtask.spec
        assert spec
        self._engine, self._row, self._draws, self._surveyor = engine, row, draws, surveyor
        self._spec = spec
        self._draw_text = problem.constructor.draw.text if problem.constructor else None
        self._recipe = row.recipe if isinstance(row.recipe, Drawn) else None
        self._tried: list[RowInput] = []
        self._failed: set[Constraint] = set()
        """The rules that have not got an input out of their kind."""
        self._starved: Starved | None = None

    def choose(self, wanted: int, purpose: str, skipped: int, taken: set[str]) -> list[RowInput]:
        """The strongest inputs but the `skipped` first, if possible none that is `taken`; it adds them to those."""
        options: list[list[RowInput]] = []
        for versions in self._attempts(wanted, purpose, skipped):
            options.append(versions)
            if len(self._best(options, taken, faultless=True)) >= wanted:
                break
        if not options:
            assert self._starved
            raise Starved(self._starved.diagnostic.message, self._row.place, self._starved.diagnostic.hint)
        chosen = self._best(options, taken)[:wanted]
        taken.update(map(self._fingerprint, chosen))
        # There are fewer different inputs than points.
        return [*chosen, *(options[index % len(options)][-1] for index in range(wanted - len(chosen)))]

    def avoidable(self, drawn: RowInput) -> list[EasierKind]:
        """The rows and properties that it falls within, less those that seem to follow from the row's own rules."""
        kinds = (kind for kind in drawn.kinds if not kind.is_about_size)
        return [kind for kind in kinds if self._recipe or any(kind not in other.kinds for other in self._tried)]

    def _attempts(self, wanted: int, purpose: str, skipped: int) -> Iterator[list[RowInput]]:
        """Every style once; then with new seeds those that did best."""
        indexes = [(skipped + step) % len(self._styles) for step in range(len(self._styles))]
        faults: dict[int, tuple[int, ...]] = {}
        for index in indexes:
            if len(faults) >= wanted + _SPARE_STYLES and self._is_costly():
                break
            if versions := self._versions(index, f"{purpose} 0", by_any_means=False):
                if len(faults) == _PATIENCE:
                    self._probe(index, versions[-1])
                faults[index] = min(map(self._faults, versions))
                yield versions
            elif not faults and index == indexes[:3][-1]:
                break
        if not faults:
            return
        best = [index for index in faults if faults[index] == min(faults.values())]
        has_faults = any(min(faults.values()))
        # Where every style has a fault, or gives the same few inputs, any may be the one that can do better.
        rounds = ((index, turn) for turn in count(1) for index in (faults if has_faults or turn > 2 else best))
        for index, turn in islice(rounds, wanted * (2 if self._is_costly() else _SPARE_TRIES)):
            if versions := self._versions(index, f"{purpose} {turn}", by_any_means=True):
                yield versions

    def _is_costly(self) -> bool:
        """An input with a shortfall has taken many attempts."""
        has_starved = any(each.shortfall for each in self._tried)
        return has_starved or sum(each.input.size for each in self._tried) > _CHEAP_BYTES

    def _versions(self, index: int, salt: str, by_any_means: bool) -> list[RowInput]:
        """An input in one style, and then the same with a further rule for each easier kind that it fell within."""
        versions = list(filter(None, [self._draw(index, salt, [])]))
        escaped: dict[EasierKind, Constraint] = {}
        while versions and len(escaped) < _MOST_ESCAPES:
            rules = (
                (kind, rule)
                for kind in versions[-1].kinds
                for rule in (kind.escape, kind.last_resort if by_any_means or kind.is_about_size else None)
                if rule and rule not in self._failed and not (kind.is_about_size and self._recipe)
            )
            if not (found := next(rules, None)):
                break
            kind, rule = found
            drawn = self._draw(index, salt, [*escaped.values(), rule])
            # Leaving a row or a property is worth some size, but one size is not worth another.
            if drawn and kind not in drawn.kinds and not (kind.is_about_size and _loses_size(drawn, versions[-1])):
                versions.append(drawn)
                escaped[kind] = rule
            else:
                self._failed.add(rule)
        return versions

    def _probe(self, index: int, drawn: RowInput) -> None:
        """A kind that no input has left may follow from the row's rules, as a tree does from `m == n - 1`."""
        for kind in drawn.kinds:
            if kind.last_resort and all(kind in other.kinds for other in self._tried):
                outside = self._draw(index, "probe", [kind.last_resort])
                if not outside or kind in outside.kinds:
                    self._failed.add(kind.last_resort)

    def _draw(self, index: int, salt: str, rules: Sequence[Constraint]) -> RowInput | None:
        name, description, style_key = self._styles[index]
        seed = int.from_bytes(hashlib.sha256(f"{self._row.name} {index} {salt}".encode()).digest()[:6])
        try:
            spec = with_constraints(self._spec, rules) if rules else self._spec
            blob, shortfall = self._draws.draw(
                Order(spec, seed, self._row.name, style_key, partial(self._style, index))
            )
        except SpecError as error:
            if not rules:
                if not isinstance(error, Starved):
                    raise
                self._starved = error
            return None
        kinds = self._surveyor.kinds(self._row, self._surveyor.survey(blob))
        is_smaller = bool(shortfall and shortfall.smaller)
        self._tried.append(RowInput(name, description, blob, kinds, is_smaller, None if rules else shortfall))
        return self._tried[-1]

    def _best(self, options: Sequence[list[RowInput]], taken: set[str], faultless: bool = False) -> list[RowInput]:
        """The different inputs, those with the fewest faults first and otherwise in order."""
        ranked = sorted((min(versions, key=self._faults) for versions in options), key=self._faults)
        different: dict[str, RowInput] = {}
        for each in ranked:
            if self._fingerprint(each) not in taken and not (faultless and any(self._faults(each))):
                different.setdefault(self._fingerprint(each), each)
        return list(different.values())

    def _faults(self, drawn: RowInput) -> tuple[int, ...]:
        """The worst kind of fault first."""
        kinds = list(filter(self._is_avoidable, drawn.kinds))
        sizes = sum(kind.is_about_size for kind in kinds)
        return len(kinds) - sizes, drawn.is_smaller, sizes

    def _is_avoidable(self, kind: EasierKind) -> bool:
        """Sizes that compete, as under `n * m <= 10^6`, are left to the styles."""
        if (kind.last_resort or kind.escape) not in self._failed:
            return True
        return not kind.is_about_size and any(kind not in other.kinds for other in self._tried)

    def _fingerprint(self, drawn: RowInput) -> str:
        return fingerprint(self._engine, self._row, drawn.input)

    @cached_property
    def _styles(self) -> list[tuple[str, str, str]]:
        """The name, description and key of each."""
        key = ["row styles", self._spec.text, self._draw_text, self._recipe.shapes if self._recipe else ()]
        return self._engine.store.memo(
            key, lambda: [(each.name, each.description, repr(each.style)) for each in self._outlines]
        )

    def _style(self, index: int) -> Style:
        return self._outlines[index].style

    @cached_property
    def _outlines(self) -> list[Outline]:
        return self._draws.strongest(self._spec, self._recipe)


def _loses_size(drawn: RowInput, before: RowInput) -> bool:
    return drawn.is_smaller or any(kind.is_about_size and kind not in before.kinds for kind in drawn.kinds)
