"""A YAML file as plain data in which every scalar stays the text that was typed, with the place of each part."""

from __future__ import annotations

from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from judgepack.diagnostics import Place, SpecError
from judgepack.workspace.model import Workspace
from judgepack.workspace.text import read_text

MAX_DEPTH = 20
MAX_NODES = 50_000
"""Counted with aliases expanded."""

Key = tuple[str | int, ...]
_BLOCK_HINT = "write `|` after the key and indent the lines below it"


class YamlFile:
    def __init__(self, path: Path, workspace: Workspace) -> None:
        self.name = workspace.show(path)
        text = read_text(path, workspace)
        self._lines = text.split("\n")
        self._values: dict[Key, yaml.Node] = {}
        self._keys: dict[Key, yaml.Node] = {}
        root = self._compose(text)
        self.data: Any = {} if root is None else self._plain(root, ())

    def has(self, key: Key) -> bool:
        return key in self._values

    def has_key(self, *key: str | int) -> bool:
        """Even with nothing after it."""
        return key in self._keys

    def keys_in(self, *key: str | int) -> list[str]:
        """Of a mapping, in order, with those that have nothing after them."""
        return [str(inner[-1]) for inner in self._keys if inner[:-1] == key]

    def place(self, *key: str | int) -> Place:
        """Where a value starts."""
        return self._at(self._values[key].start_mark) if key in self._values else Place(self.name)

    def key_place(self, *key: str | int) -> Place:
        return self._at(self._keys[key].start_mark) if key in self._keys else self.place(*key)

    def lines(self, *key: str | int) -> list[Place]:
        """The source lines of a value written in one of the two languages; none when it is absent."""
        node = self._values.get(key)
        if node is None:
            return []
        if isinstance(node, yaml.SequenceNode):
            return [line for index in range(len(node.value)) for line in self.lines(*key, index)]
        assert isinstance(node, yaml.ScalarNode)
        start = self._at(node.start_mark)
        if node.style == "|":
            return [self._locate(text, start.line + 1 + row) for row, text in enumerate(node.value.split("\n"))]
        if self._is_folded(node):
            raise SpecError("YAML folds these lines into one, because `|` is missing", start, _BLOCK_HINT)
        if "\n" in node.value:  # Written in quotes, so columns in the file would pass for indentation.
            return [Place(self.name, start.line, 1, text) for text in node.value.split("\n")]
        return [self._locate(node.value, start.line, start.column - 1)]

    def _is_folded(self, node: yaml.ScalarNode) -> bool:
        """Programs write YAML in quotes that span lines, but keep each line break by a blank line or an escape."""
        lines = [line.strip() for line in self._lines[node.start_mark.line : node.end_mark.line + 1]]
        if node.style not in ("'", '"'):
            return node.style == ">" or len(lines) > 1
        joined = (line for line, following in pairwise(lines) if line and following)
        return any(node.style == "'" or not line.endswith("\\") for line in joined)

    def _locate(self, text: str, line: int, after: int = 0) -> Place:
        """The place of `text` in a line of the file, cut off where `text` ends."""
        whole = self._lines[line - 1] if line <= len(self._lines) else ""
        column = whole.find(text, after) if after else len(whole) - len(text)
        if column < 0 or not whole.startswith(text, column):  # Escapes changed it.
            return Place(self.name, line, 1, text)
        return Place(self.name, line, column + 1, whole[: column + len(text)])

    def _at(self, mark: Any) -> Place:
        text = self._lines[mark.line] if mark.line < len(self._lines) else ""
        return Place(self.name, mark.line + 1, mark.column + 1, text)

    def _compose(self, text: str) -> yaml.Node | None:
        try:
            node: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            place = self._at(error.problem_mark or error.context_mark)
            raise SpecError(f"this is not valid YAML: {error.problem}", place, self._syntax_hint(place)) from None
        except yaml.reader.ReaderError as error:
            place = Place(self.name, text.count("\n", 0, error.position) + 1)
            raise SpecError("this file holds a control character", place, "save it as UTF-8 text") from None
        except RecursionError:
            raise SpecError(f"this file is nested more than {MAX_DEPTH} deep", Place(self.name)) from None
        return node

    def _syntax_hint(self, place: Place) -> str:
        nearby = "\n".join(self._lines[max(place.line - 2, 0) : place.line])
        if "\t" in place.text[: place.column]:
            return "YAML takes spaces here, not tabs"
        if place.text.startswith("```"):
            return "delete the ``` lines that were copied with the text"
        if "：" in nearby:
            return "`：` is a full-width colon: type `: `"
        if "\u00a0" in nearby or "\u3000" in nearby:
            return "a no-break or full-width space stands where a plain one is needed"
        if place.text[: place.column].count(":") > 1:
            return "put quotes around text that contains `: `"
        return f"check the indentation and the space after each `:`; for text of several lines, {_BLOCK_HINT}"

    def _plain(self, node: yaml.Node, key: Key) -> Any:
        self._values[key] = node
        if len(key) > MAX_DEPTH:
            raise SpecError(f"this file is nested more than {MAX_DEPTH} deep", self.place(*key))
        if len(self._values) > MAX_NODES:
            raise SpecError(f"this file has more than {MAX_NODES} values", self.place(*key))
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*key, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, key)
        return node.value

    def _mapping(self, node: yaml.MappingNode, key: Key) -> dict[str, Any]:
        mapping = {}
        for name, value in node.value:
            place = self._at(name.start_mark)
            if not isinstance(name, yaml.ScalarNode):
                raise SpecError("a key must be plain text", place, "put quotes around a value that starts with { or [")
            inner = (*key, name.value)
            if inner in self._keys:
                first = self.key_place(*inner).line
                raise SpecError(f"`{name.value}` is given twice", place, f"the first is on line {first}")
            self._keys[inner] = name
            if value.value != "" or value.style:  # A key with nothing after it counts as left out.
                mapping[name.value] = self._plain(value, inner)
        return mapping
