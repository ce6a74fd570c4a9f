"""The texts that judgepack adds to a statement, in one language: its own message files under the workspace's."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import yaml

from judgepack.diagnostics import Place, SpecError, nearest
from judgepack.properties.parts import Phrase
from judgepack.properties.table import PROPERTIES
from judgepack.workspace.model import Workspace
from judgepack.workspace.text import read_text

_OWN = Path(__file__).parent / "messages"
_FIELD = re.compile(r"\{(\w+)\}")
_HAN = "[\u3000-\u9fff\uff00-\uffef]"


class Wording:
    """A text is looked up for `zh-TW`, then for `zh`, then in English."""

    def __init__(self, workspace: Workspace, language: str) -> None:
        self.language = language
        self.translated = False
        self._texts: dict[str, str] = {}
        base = re.split("[-_]", language)[0]
        for name in dict.fromkeys(("en", base, language)):
            added = workspace.root / "messages" / f"{name}.yaml"
            texts = {**_built_in(name), **(_read(added, workspace) if added.exists() else {})}
            self.translated |= bool(texts) and name in (base, language)
            self._texts |= texts

    def __call__(self, key: str, /, **fields: object) -> str:
        text = _FIELD.sub(lambda field: str(fields.get(field[1], field[0])), self._texts[key])
        # Chinese has a space beside a formula but none between words, and a field may hold either.
        return re.sub(f"(?<={_HAN}) (?={_HAN})", "", text)

    def listing(self, items: Sequence[str], joint: str = "and") -> str:
        if len(items) < 2:
            return "".join(items)
        return self(f"list.{joint}", most=self("list.comma").join(items[:-1]), last=items[-1])

    def sentence(self, claim: str) -> str:
        return self("sentence", claim=claim[:1].upper() + claim[1:])

    def paragraph(self, *sentences: str) -> str:
        return self("sentence_gap").join(filter(None, sentences))

    def heading(self, section: str) -> str:
        return self(f"headings.{section}").split(",")[0].strip()

    def section_called(self, heading: str) -> str | None:
        """The section that a setter's heading opens, in this language or in English."""
        wanted = " ".join(heading.split()).strip(" :：【】").casefold()
        for key, spellings in (*self._texts.items(), *_built_in("en").items()):
            if key.startswith("headings.") and wanted in (each.strip().casefold() for each in spellings.split(",")):
                return key.removeprefix("headings.")
        return None

    def is_sample_heading(self, heading: str) -> bool:
        """Whether it is about one sample, such as `Example 2`, `样例 #1 解释` or `Sample input 1`."""
        return self.names_samples(heading) and re.search(r"\d|[一二三四五六]", heading) is not None

    def names_samples(self, heading: str) -> bool:
        spellings = f"{self('headings.samples')},{_built_in('en')['headings.samples']}".split(",")
        return any(each.strip().casefold() in heading.casefold() for each in spellings)


@cache
def _built_in(language: str) -> dict[str, str]:
    path = _OWN / f"{language}.yaml"
    entries = _entries(path.read_text(encoding="utf-8"), path.name) if path.exists() else ()
    texts = {key: text for key, text, _ in entries}
    if language in Phrase._fields:
        for prop in PROPERTIES.values():
            texts |= {key: getattr(phrase, language) for key, phrase in prop.messages().items() if phrase}
    return texts


def _read(path: Path, workspace: Workspace) -> dict[str, str]:
    english, texts = _built_in("en"), {}
    for key, text, place in _entries(read_text(path, workspace), workspace.show(path)):
        if key not in english or key in texts:
            fault = "is given twice" if key in texts else "is not a message"
            raise SpecError(f"`{key}` {fault}", place, "" if key in texts else nearest(key, english))
        fields = _FIELD.findall(english[key])
        # Braces after a TeX command or a subscript are not a field.
        if unknown := [name for name in _FIELD.findall(re.sub(r"(\\\w+|[_^}])\{", "", text)) if name not in fields]:
            raise SpecError(f"`{key}` has no field {{{unknown[0]}}}", place, nearest(unknown[0], fields))
        texts[key] = text
    return texts


def _entries(text: str, file: str) -> Iterator[tuple[str, str, Place]]:
    """Each dotted key with its text exactly as typed."""
    try:
        root = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise SpecError(
            f"bad YAML: {getattr(error, 'problem', error)}", Place(file, mark.line + 1 if mark else 0)
        ) from None
    pending = [("", root)] if root else []
    for key, item in pending:
        place = Place(file, item.start_mark.line + 1)
        if isinstance(item, yaml.MappingNode) and "." not in key:
            pending += [(f"{key}.{name.value}".lstrip("."), value) for name, value in item.value]
        elif isinstance(item, yaml.ScalarNode) and key:
            yield key, item.value, place
        else:
            raise SpecError("expected `key: text` here", place, "put quotes around a text that starts with {")
