"""FreeProblemSet XML, as HUSTOJ writes and judges it. Each element's text goes to a file, however long it is."""

from __future__ import annotations

import base64
import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.checkers import use_program
from judgepack.formats.readers.package import Case, Group, Package, Prose
from judgepack.formats.readers.programs import PackagedProgram, add_solution, read_program
from judgepack.formats.readers.prose import language_of
from judgepack.formats.readers.samples import add_samples, typed
from judgepack.formats.readers.settings import number_in, parse_xml, text_of, undecide_keys
from judgepack.formats.readers.tree import MAX_DEPTH, MAX_FILES, File, Tree
from judgepack.judging.scoring import FULL_SCORE
from judgepack.workspace.model import Folder

_ENDINGS = {"c++": "cpp", "clang++": "cpp", "clang": "c", "python": "py", "python3": "py", "pascal": "pas", "c#": "cs"}
_SECTIONS = {"description": "story", "input": "input", "output": "output", "hint": "notes"}
_WITHOUT_BEARING = {"url", "template", "tag", "remote_oj", "remote_id"}
_USUAL_WEIGHT = 10
# HUSTOJ shows one sample at most, so an export from here puts the others at the start of the hint.
_SAMPLE_IN_HINT = re.compile(2 * r"<p><strong>[^<]* \d+</strong></p>\n<pre><code>([^<]*)</code></pre>\n?")
_SAMPLES_IN_HINT = re.compile(f"(?:<h2>[^<]*</h2>\n)?{_SAMPLE_IN_HINT.pattern}")
_WEIGHT = re.compile(r"\[(\d{1,6})\]")


@dataclass
class _Element:
    attributes: Mapping[str, str]
    file: File


@dataclass
class _Item:
    place: Place
    elements: dict[str, list[_Element]] = field(default_factory=dict)

    def take(self, tag: str) -> list[_Element]:
        """What is never taken is listed as not carried over."""
        return self.elements.pop(tag, [])

    def text(self, tag: str) -> str:
        return "".join(text_of(element.file) for element in self.take(tag)[:1]).strip()


class _Splitter:
    """A parser's target. The elements in an `item`, and those in its `img`s, are known by their tags."""

    def __init__(self, source: File, scratch: Path) -> None:
        self._source, self._scratch = source, scratch
        self._items: list[_Item] = []
        self._open: list[str] = []
        self._count = 0
        self._writing: tuple[IO[bytes], int, Mapping[str, str]] | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append(tag)
        self._count += 1
        if self._count > MAX_FILES or len(self._open) > MAX_DEPTH:
            raise Rejected(f"this has more than {MAX_FILES:,} elements or {MAX_DEPTH} levels", self._source.place)
        if self._open[1:] == ["item"]:
            self._items.append(_Item(Place(f"{self._source.path} (item {len(self._items) + 1})")))
        elif self._open[1:-1] in (["item"], ["item", "img"]) and tag != "img":
            self._writing = NamedTemporaryFile(dir=self._scratch, delete=False), len(self._open), attributes  # noqa: SIM115

    def data(self, text: str) -> None:
        if self._writing:
            self._writing[0].write(text.encode())

    def end(self, tag: str) -> None:
        if self._writing and self._writing[1] == len(self._open):
            (stream, _, attributes), self._writing, item = self._writing, None, self._items[-1]
            stream.close()
            element = _Element(attributes, File.at(f"{item.place.file}/{tag}", Path(stream.name)))
            item.elements.setdefault(tag, []).append(element)
        self._open.pop()

    def close(self) -> list[_Item]:
        return self._items


def is_fps(file: File) -> bool:
    if file.suffix.lower() != ".xml" or file.fault:
        return False
    return re.search(rb"<(?:!DOCTYPE )?fps\b", next(file.chunks(), b"")) is not None


def read_fps(file: File, scratch: Path) -> list[Package | Rejected]:
    items: list[_Item] = parse_xml(file, _Splitter(file, scratch))
    if not items:
        raise Rejected("this holds no problem", file.place)
    return list(map(_package_or_fault, items))


def _package_or_fault(item: _Item) -> Package | Rejected:
    try:
        return _package(item)
    except Rejected as fault:
        return fault


def _package(item: _Item) -> Package:
    title = item.text("title")
    package = Package("fps", title, item.place, {"": title} if title else {}, keys={"source": item.text("source")})
    package.seconds = _limit(package, item, "time_limit", {"": 1, "s": 1, "ms": 1000})
    package.mebibytes = _limit(package, item, "memory_limit", {"": 1, "mb": 1, "kb": 1024})
    texts = {section: item.text(tag) for tag, section in _SECTIONS.items()}
    _add_tests(package, item, _SAMPLE_IN_HINT.findall(texts["notes"]))
    _add_programs(package, item)
    _add_statement(package, item, texts | {"notes": _SAMPLES_IN_HINT.sub("", texts["notes"])})
    for stream in ("input", "output"):
        package.keys[f"{stream}_file"] = item.text(f"{stream}_name")
    left = [tag for tag, elements in item.elements.items() if any(_says_something(each.file) for each in elements)]
    undecide_keys(package, "the item has", (tag for tag in left if tag not in _WITHOUT_BEARING))
    if dropped := [f"`{tag}`" for tag in left if tag in _WITHOUT_BEARING]:
        package.note(f"not carried over: {listed(dropped)}", item.place)
    return package


def _says_something(file: File) -> bool:
    return any(chunk.strip() for chunk in file.chunks())


def _limit(package: Package, item: _Item, tag: str, units: Mapping[str, int]) -> Fraction | None:
    """`units` has how many of each make a second or a mebibyte."""
    stated = set()
    for element in item.take(tag):
        unit, text = element.attributes.get("unit", "").lower(), text_of(element.file).strip()
        if unit not in units:
            package.undecide(f"`{tag}` is {excerpt(text)} of the unknown unit `{excerpt(unit)}`; set it")
        elif text:
            stated.add(number_in(text, f"`{tag}`", item.place) / units[unit])
    if len(stated) > 1:
        package.undecide(f"the item has several of `{tag}`, and here the largest counts; check it")
    return max(stated, default=None)


def _add_tests(package: Package, item: _Item, hinted: Sequence[tuple[str, str]]) -> None:
    inputs, outputs = item.take("test_input"), item.take("test_output")
    by_name = {name: each.file for each in outputs if (name := each.attributes.get("name"))}
    if len(inputs) != len(outputs):
        raise Rejected(f"it has {len(inputs)} test inputs and {len(outputs)} outputs", item.place)
    names = [each.attributes.get("name") or str(at) for at, each in enumerate(inputs, 1)]
    is_named = len(by_name) == len(outputs) and all(each.attributes.get("name") for each in inputs)
    if is_named and (unanswered := [name for name in names if name not in by_name]):
        raise Rejected(f"the test `{excerpt(unanswered[0])}` has no output of its name", item.place)
    tests = [
        (name, given.file, by_name[name] if is_named else answer.file)
        for name, given, answer in zip(names, inputs, outputs, strict=True)
    ]
    if is_weighed := any(map(_WEIGHT.search, names)):
        # HUSTOJ runs, and so groups, the tests in the order of their files' names.
        tests.sort(key=lambda test: f"{test[0]}.in")
    package.cases = [Case(_WEIGHT.sub("", name), given, answer) for name, given, answer in tests]
    groups = _weighed([name for name, _, _ in tests], package.cases) if is_weighed else []
    package.groups = groups if [group.points for group in groups] != [FULL_SCORE] else []
    shown = zip(item.take("sample_input"), item.take("sample_output"), strict=False)
    samples = [(given.file, answer.file) for given, answer in shown if given.file.size + answer.file.size]
    if samples and package.groups:
        package.undecide("on HUSTOJ the sample weighs as a test of 10 points, and here it earns none; check `subtasks`")
    add_samples(package, samples + [typed(*map(html.unescape, sides)) for sides in hinted])


def _weighed(names: Sequence[str], cases: Sequence[Case]) -> list[Group]:
    """Neighbours whose names agree up to the first dot pass or fail together. `[N]` in a name is its weight."""
    groups = []
    for prefix, members in groupby(zip(names, cases, strict=True), lambda pair: pair[1].name.partition(".")[0]):
        own_names, own_cases = zip(*members, strict=True)
        weights = (int(found[1]) if (found := _WEIGHT.search(name)) else _USUAL_WEIGHT for name in own_names)
        groups.append(Group(prefix, Fraction(sum(weights)), list(own_cases)))
    total = sum(group.points for group in groups)
    for group in groups:
        group.points *= FULL_SCORE / max(total, FULL_SCORE)
    return groups


def _program(element: _Element, stem: str) -> PackagedProgram:
    language = element.attributes.get("language", "c++").lower()
    name = f"{stem}.{_ENDINGS.get(language, re.sub('[^a-z0-9]', '', language))}"
    element.file.path = f"{element.file.path}/{name}"
    return read_program(element.file)


def _add_programs(package: Package, item: _Item) -> None:
    package.keys["checker"] = "lines"
    for tag, protocol in (("interactor", "testlib"), ("tpj", "testlib"), ("spj", "hustoj")):
        if found := [each for each in item.elements.get(tag, ()) if each.file.read().strip()]:
            del item.elements[tag], package.keys["checker"]
            program = _program(found[0], tag)
            if tag == "spj" and program.mentions(rb"\[2\]") and not program.mentions(rb"\[3\]|Testlib|by judgepack"):
                protocol = "qduoj"
                package.undecide("the `spj` seems to take two files, and is called as on QDUOJ; check `checker`")
            use_program(package, "interactor" if tag == "interactor" else "checker", program, protocol)
            break
    for element in item.take("solution"):
        if element.file.read().strip():
            add_solution(package, Folder.ACCEPTED, _program(element, "solution"))


def _add_statement(package: Package, item: _Item, texts: Mapping[str, str]) -> None:
    images = {}
    for source, encoded in zip(item.take("src"), item.take("base64"), strict=False):
        name = text_of(source.file).strip()
        try:
            images[name] = File.holding(name, base64.b64decode(encoded.file.read()))
        except ValueError:
            package.warn(f"the image `{excerpt(name)}` is not valid base64", item.place)
    language = language_of("".join(texts.values()))
    prose = Prose(item.place, [], [Tree(item.place.file, images)])
    for section, text in texts.items():
        if text not in ("", "<p>-</p>"):
            # HUSTOJ's editor keeps Markdown between these marks.
            pieces = re.split(r"\[md\](.*?)\[/md\]", text, flags=re.DOTALL)
            prose.parts += [("heading", section)]
            prose.parts += [
                ("markdown", piece) if at % 2 else ("html", piece) for at, piece in enumerate(pieces) if piece
            ]
    if prose.parts:
        package.statements[language] = prose
