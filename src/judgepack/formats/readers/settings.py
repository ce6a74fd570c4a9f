"""Packages' own YAML and XML, read within limits."""

from __future__ import annotations

import codecs
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import count
from typing import Annotated, Any, Self
from xml.etree.ElementTree import ParseError

import yaml
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, ValidationError

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.tree import File
from judgepack.workspace import quantities
from judgepack.workspace.document import MAX_DEPTH, MAX_NODES
from judgepack.workspace.text import MAX_TEXT_SIZE

NO_VALUE = ("", "~", "null")

Amount = Annotated[Fraction, PlainValidator(lambda value: quantities.number(str(value)))]
Words = Annotated[list[str], BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)]
"""A list, or one text with spaces between the words."""


class Settings(BaseModel):
    """The keys of a YAML file that a reader understands. The others are in `model_extra`."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    @classmethod
    def read(cls, file: File | None) -> Self:
        return cls.of(_filled(yaml_of(file)) if file else {}, file)

    @classmethod
    def of(cls, value: object, file: File | None) -> Self:
        """From what a file in another syntax holds."""
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            fault = error.errors()[0]
            key = next((str(step) for step in reversed(fault["loc"]) if str(step).isidentifier()), "")
            what = f"the value of `{excerpt(key)}`" if key else "this file"
            raise Rejected(
                f"{what} is not what the format allows: {fault['msg']}", file.place if file else None
            ) from None

    def unknown_keys(self) -> Iterator[str]:
        """Here, and in the settings inside these. An empty list or map sets nothing."""
        yield from (key for key, value in (self.model_extra or {}).items() if value not in ([], {}))
        for name in type(self).model_fields:
            value = getattr(self, name, None)
            inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
            yield from (key for each in inside if isinstance(each, Settings) for key in each.unknown_keys())


def undecide_unknown(package: Package, settings: Settings, file: File | None, harmless: Collection[str] = ()) -> None:
    """A key that is not understood may bear on judging, unless the reader lists it as `harmless`."""
    if file:
        keys = (key for key in settings.unknown_keys() if key not in harmless)
        undecide_keys(package, f"{excerpt(file.name)} sets", keys, file.place)


def undecide_keys(package: Package, opening: str, keys: Iterable[str], place: Place | None = None) -> None:
    if shown := [f"`{excerpt(key)}`" for key in dict.fromkeys(keys)]:
        sentence = f"{opening} {listed(shown)}, which judgepack does not carry over"
        package.undecide(f"{sentence}; decide whether the problem is judged rightly without that", place)


def text_of(file: File) -> str:
    data = file.take()
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    return data.decode(encoding, "replace").replace("\r\n", "\n")


def number_in(text: str, what: str, place: Place) -> Fraction:
    try:
        return quantities.number(text.strip())
    except ValueError:
        raise Rejected(f"{what} is `{excerpt(text)}`, which is not a number", place) from None


def parse_xml(file: File, target: Any) -> Any:
    """Feeds `target`, a builder as ElementTree has them, a piece at a time."""
    parser = DefusedXMLParser(target=target)
    file.used = True
    try:
        for chunk in file.chunks():
            parser.feed(chunk)
        return parser.close()
    except DefusedXmlException:
        raise Rejected("this XML declares entities, which are refused", file.place) from None
    except (ParseError, ValueError, LookupError) as error:
        raise Rejected(f"this is not well-formed XML in UTF-8: {error}", file.place) from None


class _NotingLoader(yaml.BaseLoader):
    """Of a key that is set twice it keeps the last value, as most judges do."""

    repeated: tuple[str, ...] = ()

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping, seen = super().construct_mapping(node, deep), dict[str, yaml.Node]()
        for key, value in node.value:
            first = seen.setdefault(key.value, value)
            if first is not value and not (isinstance(value, yaml.ScalarNode) and first.value == value.value):
                self.repeated += (key.value,)
        return mapping


def yaml_of(file: File) -> Any:
    """Lists, maps and texts, as they are typed."""
    file.require_within(MAX_TEXT_SIZE)
    try:
        loader = _NotingLoader(text_of(file))
        document = loader.get_single_data() or {}
        file.repeated_keys = loader.repeated
        _measure(document, 0, count())
        return document
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character")
        raise Rejected(f"this is not valid YAML: {problem}", Place(file.path, mark.line + 1 if mark else 0)) from None
    except RecursionError:
        raise Rejected(f"this file has more than {MAX_NODES:,} values or {MAX_DEPTH} levels", file.place) from None


def _measure(value: Any, depth: int, seen: Iterator[int]) -> None:
    """Aliases are counted as often as they are used."""
    if depth > MAX_DEPTH or next(seen) > MAX_NODES:
        raise RecursionError
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _measure(item, depth + 1, seen)


def _filled(value: Any) -> Any:
    """Without the keys that have no value."""
    if isinstance(value, dict):
        return {key: _filled(item) for key, item in value.items() if item not in NO_VALUE}
    return list(map(_filled, value)) if isinstance(value, list) else value
