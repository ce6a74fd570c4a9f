"""`points`, `properties` and `big_samples`: the table of a problem that is scored by test point."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from judgepack.diagnostics import Place, SpecError, excerpt, nearest
from judgepack.language.model import Spec
from judgepack.language.parse import extend, source_lines
from judgepack.workspace.document import Key, YamlFile
from judgepack.workspace.draws import read_arguments
from judgepack.workspace.model import Drawn, Generated, PointRow, Subtask, Tool
from judgepack.workspace.row_limits import require_no_higher_limit
from judgepack.workspace.row_text import POINT, RowText, mentions, read_row_text, uses_point, with_point, words_before
from judgepack.workspace.schema import ProblemKeys, PropertyKeys, RowKeys
from judgepack.workspace.tools import Toolbox

MAX_POINTS = 100
_TOTAL = Fraction(100)
_RUN = re.compile(r"(\d{1,9})(?: *(?:[-‐–—−~∼〜]{1,2}|\.\.) *(\d{1,9}))?", re.ASCII)
_COMMA = re.compile("[,，、]")


@dataclass(frozen=True)
class PointTable:
    rows: tuple[PointRow, ...] = ()
    properties: tuple[Subtask, ...] = ()
    big_samples: tuple[PointRow, ...] = ()

    @property
    def recipes(self) -> tuple[Drawn | Generated, ...]:
        """Those that the rows name, each as for its row's first point."""
        return tuple(recipe for row in self.rows if (recipe := row.recipe_for(row.numbers[0])))


@dataclass(frozen=True)
class TableReader:
    document: YamlFile
    keys: ProblemKeys
    spec: Spec | None
    toolbox: Toolbox
    validators: Callable[..., tuple[Tool, ...]]
    """Takes the commands, and then the key at which they stand."""

    def table(self) -> PointTable:
        if not self.document.has_key("points"):
            for key in ("properties", "big_samples"):
                if key in self.keys.model_fields_set:
                    raise SpecError(f"`{key}` needs `points`", self.document.key_place(key))
            return PointTable()
        for key in ("subtasks", "tests"):
            if key in self.keys.model_fields_set:
                hint = "a row of `points` holds its own constraints, and may name a `generator` or a `shape`"
                raise SpecError(f"`points` takes the place of `{key}`", self.document.key_place(key), hint)
        if self.keys.big_samples and self.keys.interactor is not None:
            message = "an interactive problem has no `big_samples`: its inputs are the interactor's secret"
            raise SpecError(message, self.document.key_place("big_samples"))
        properties = {name: self._property(name, keys) for name, keys in self.keys.properties.items()}
        numbers = self._numbers()
        scores = self._scores(numbers)
        texts = self._texts(numbers, properties)
        rows = [row for key in numbers for row in self._rows(key, texts[key], numbers[key], scores[key], properties)]
        for name in properties:
            if not any(name in row.properties for row in rows):
                place = self.document.key_place("properties", name)
                raise SpecError(f"no row of `points` has the property `{name}`", place)
        return PointTable(tuple(rows), tuple(properties.values()), tuple(self._big_samples(numbers, rows)))

    def _property(self, name: str, keys: PropertyKeys) -> Subtask:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]{0,7}", name) or name == POINT:
            hint = "name it A, B, C and so on; its `description` can say more"
            place = self.document.key_place("properties", name)
            raise SpecError("a property's name is up to 8 letters and digits, and is not `point`", place, hint)
        validators = self.validators(keys.validators, "properties", name, "validators")
        spec = self._narrowed(self._property_lines(name))
        return Subtask(name, Fraction(0), spec, validators, description=keys.description)

    def _property_lines(self, name: str) -> list[Place]:
        has_keys = isinstance(self.document.data["properties"][name], dict)
        return self.document.lines("properties", name, *(["constraints"] if has_keys else []))

    def _narrowed(self, lines: Sequence[Place]) -> Spec | None:
        if not lines:
            return self.spec
        if self.spec is None:
            raise SpecError("this needs `input` to describe the file", lines[0])
        return extend(self.spec, lines)

    def _numbers(self) -> dict[str, range]:
        """By each row's key as it is written."""
        found: dict[str, range] = {}
        following = 1
        for name in self.document.keys_in("points"):
            place = self.document.key_place("points", name)
            found[name] = _numbers_in(name, place)
            if found[name][0] != following:
                hint = "the rows number the points from 1, in order, with none left out and none twice"
                raise SpecError(f"this row should start at point {following}", place, hint)
            following = found[name].stop
        if not found:
            raise SpecError("`points` has no row", self.document.key_place("points"), "write one such as `1-10: ~`")
        return found

    def _scores(self, numbers: dict[str, range]) -> dict[str, Fraction]:
        """What one point of each row is worth. The points without a `score` share what is left of 100."""
        stated = {name: keys.score for name in numbers for _, keys in self._entries(name) if keys.score is not None}
        used = sum((score * len(numbers[name]) for name, score in stated.items()), Fraction(0))
        others = sum(len(numbers[name]) for name in numbers if name not in stated)
        if others and used >= _TOTAL:
            message = f"the rows with a `score` are worth {float(used):g}, which leaves nothing for the other points"
            raise SpecError(message, self.document.key_place("points"), "`score` is what one point is worth")
        return {name: stated[name] if name in stated else (_TOTAL - used) / others for name in numbers}

    def _entries(self, name: str) -> list[tuple[Key, RowKeys]]:
        """The parts of a row, each with the key of its constraints."""
        written = self.document.data.get("points", {}).get(name, [])
        entries = enumerate(written) if isinstance(written, list) else [(None, written)]
        found = []
        for (index, entry), keys in zip(entries, self.keys.points.get(name, ()), strict=True):
            key: Key = ("points", name) if index is None else ("points", name, index)
            found.append(((*key, "constraints") if isinstance(entry, dict) else key, keys))
        for single in ("generator", "score"):
            if sum(single in keys.model_fields_set for _, keys in found) > 1:
                raise SpecError(f"this row has `{single}` twice", self.document.key_place("points", name))
        return found

    def _texts(self, numbers: dict[str, range], properties: Collection[str]) -> dict[str, RowText]:
        """`c == point` states the number only if every row has it. Otherwise it is a limit, which the table shows."""
        lines = {
            name: [line for key, _ in self._entries(name) for line in self.document.lines(*key)] for name in numbers
        }
        texts = {name: read_row_text(lines[name], properties, self.spec) for name in numbers}
        stating = {text.number_name for text in texts.values()}
        if len(stating) == 1 or not self.spec:
            return texts
        texts = {name: read_row_text(lines[name], properties, self.spec, states_number=False) for name in numbers}
        count = sum(map(len, numbers.values()))
        for variable in sorted(each for each in stating if each and self.spec.ranges[each].high == count):
            for name in numbers:
                if not any(mentions(line, variable) for line in lines[name]):
                    message = f"other rows have `{variable} == point`, but this row's tests could have any `{variable}`"
                    hint = f"add `{variable} == point`; or, if it is not the point's number, `{variable} <= {count}`"
                    raise SpecError(message, self.document.key_place("points", name), hint)
        return texts

    def _rows(
        self, name: str, text: RowText, numbers: range, score: Fraction, properties: dict[str, Subtask]
    ) -> Iterator[PointRow]:
        """One row, or one for each point if its constraints depend on `point`."""
        place = self.document.key_place("points", name)
        is_split = any(uses_point(line, self.spec) for line in text.constraints)
        for part in [range(number, number + 1) for number in numbers] if is_split else [numbers]:
            own = [with_point(line, part[0]) for line in text.constraints] if is_split else text.constraints
            rules = [*own, *(line for each in text.properties for line in self._property_lines(each))]
            validators = tuple(dict.fromkeys(tool for each in text.properties for tool in properties[each].validators))
            title = f"{part[0]}-{part[-1]}" if len(part) > 1 else str(part[0])
            unnumbered = Subtask(
                title,
                score * len(part),
                self._narrowed(rules),
                validators,
                scoring="sum",
                constant_answer=len(part) == 1 or any(keys.constant_answer for _, keys in self._entries(name)),
            )
            subtask = self._numbered(unnumbered, text, part, place)
            own_spec = self._narrowed(own)
            if self.spec and own_spec:
                require_no_higher_limit(self.spec, own_spec)
            yield PointRow(
                part,
                subtask,
                unnumbered,
                own_spec,
                tuple(text.properties),
                place,
                self._recipe(name, subtask.spec, place),
                words_before(self.spec, text.number_name) if self.spec and text.number_name else None,
            )

    def _numbered(self, subtask: Subtask, text: RowText, numbers: range, place: Place) -> Subtask:
        if not (subtask.spec and text.number_name):
            return subtask
        lines = source_lines(f"{numbers[0]} <= {text.number_name} <= {numbers[-1]}", place.file)
        allowed = subtask.spec.ranges[text.number_name]
        if (allowed.low or 0) > numbers[0] or (allowed.high is not None and allowed.high < numbers[-1]):
            message = f"`{text.number_name}` states the point's number, but its constraints do not allow {subtask.name}"
            raise SpecError(message, place)
        return replace(subtask, spec=extend(subtask.spec, [replace(line, line=place.line) for line in lines]))

    def _recipe(self, name: str, spec: Spec | None, place: Place) -> Drawn | Generated | None:
        entries = [keys for _, keys in self._entries(name)]
        shapes = tuple(shape for keys in entries for shape in keys.shape)
        command = next((keys.generator for keys in entries if keys.generator is not None), None)
        keyed = (key[:-1] for key, keys in self._entries(name) if keys.arguments)
        declared = [line for key in keyed for line in self.document.lines(*key, "arguments")]
        if command is not None and shapes:
            raise SpecError("a row's tests come from a `generator` or have a `shape`, not both", place)
        if command is not None:
            path, arguments = self.toolbox.command(command, "generators", place)
            words = [word.replace("{point}", "") for word in arguments]
            draw = read_arguments(words, declared, place) if declared else None
            return Generated(path, arguments, 1, "", " ".join(command.split()), place, draw)
        if declared:
            raise SpecError("`arguments` belongs to a `generator`", place)
        if shapes and spec is None:
            raise SpecError("a shape needs `input` to describe the file", place)
        return Drawn(spec, shapes, 1, "", f"{name}: {', '.join(shapes)}", place) if shapes and spec else None

    def _big_samples(self, numbers: dict[str, range], rows: Sequence[PointRow]) -> Iterator[PointRow]:
        names = [(index, name) for index, entry in enumerate(self.keys.big_samples) for name in _COMMA.split(entry)]
        for earlier, (index, name) in enumerate(names):
            key: Key = ("big_samples", index)
            place = self.document.place(*key if self.document.has(key) else key[:1])
            wanted = _numbers_in(name, place)
            if not any(wanted[0] in row and wanted[-1] in row for row in numbers.values()):
                hint = nearest(name, numbers)
                raise SpecError(f"`{excerpt(name)}` is not a row of `points`, or a point in one", place, hint)
            if earlier >= MAX_POINTS:
                raise SpecError(f"a problem has at most {MAX_POINTS} big samples", place)
            yield next(row for row in rows if wanted[-1] in row.numbers)


def _numbers_in(text: str, place: Place) -> range:
    """`6-10`, or points that follow one another, as in `6, 7, 8`."""
    runs: list[range] = []
    for piece in _COMMA.split(text):
        match = _RUN.fullmatch(unicodedata.normalize("NFKC", piece).strip())
        run = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not run or (runs and run.start != runs[-1].stop):
            raise SpecError(f"`{excerpt(text)}` is not a point or a run of points", place, "write `7` or `6-10`")
        runs.append(run)
    if runs[-1][-1] > MAX_POINTS:
        raise SpecError(f"a problem has at most {MAX_POINTS} points", place)
    return range(runs[0].start, runs[-1].stop)
