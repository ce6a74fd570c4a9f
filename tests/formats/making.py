"""Finished problems put together by hand, so that a test chooses every byte that a format sees."""

import random
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest
import yaml

from judgepack import finished as model
from judgepack.diagnostics import Rejected
from judgepack.formats import registry
from judgepack.workspace.load import find_workspace, load_problem

HEADINGS = {
    key: key.title() for key in ("input", "output", "interaction", "constraints", "subtasks", "notes", "samples")
}
SECTIONS = {"story": "Add $n < 5$ numbers.", "input": "The numbers.", "output": "Their sum.", "notes": "Easy."}
TWO_SUBTASKS = """\
subtasks:
  - {name: small, points: 30}
  - {name: full, points: 70}
"""
PARTIAL_CHECKER = """\
def check(v, output, answer):
    miss = abs(output.int() - answer.int())
    if miss == 1:
        output.partial(0.5, "one off")
    return miss == 0
"""
SLY_CHECKER = PARTIAL_CHECKER.replace("output.partial", "getattr(output, 'laitrap'[::-1])")


def digits(size, seed=0):
    return random.Random(seed).randbytes(size).translate(bytes(48 + byte % 10 for byte in range(256))) + b"\n"


class Archive:
    """An export, read back by the standard library."""

    def __init__(self, exported, folder):
        self.path = folder / exported.file_name
        self.steps = "\n".join(exported.steps)
        self.said = "\n".join(map(str, exported.diagnostics))
        self.warnings = "\n".join(str(each) for each in exported.diagnostics if each.level == "warning")
        if self.path.suffix == ".xml":
            self.xml = ElementTree.parse(self.path).getroot()
        else:
            with zipfile.ZipFile(self.path) as archive:
                self.files = {name: archive.read(name) for name in archive.namelist()}

    def text(self, ending):
        (name,) = [name for name in self.files if name == ending or name.endswith(f"/{ending}")]
        return self.files[name].decode()

    def yaml(self, ending):
        return yaml.safe_load(self.text(ending))

    def under(self, folder):
        return [name.removeprefix(folder) for name in self.files if name.startswith(folder)]

    def conf(self):
        pairs = [line.split() for line in self.text("problem.conf").splitlines()]
        assert len(dict(pairs)) == len(pairs), "UOJ refuses a repeated key"
        return dict(pairs)


def unpack(path, into):
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            archive.extract(member, into)
            (into / member.filename).chmod(member.external_attr >> 16 & 0o777)
    return into


class Maker:
    def __init__(self, space, engine):
        self.space, self.engine = space, engine
        self._exports = 0

    def test(self, number, subtasks=(), sample=False, given=None, answer=None, **more):
        """Test N of the sum problem has the one number N."""
        given = b"1\n%d\n" % number if given is None else given
        answer = b"%d\n" % number if answer is None else answer
        blobs = map(self.engine.store.put_bytes, (given, answer))
        return model.Test(f"{number:04}-case", *blobs, sample, "case", "", tuple(subtasks), **more)

    def tests(self, *memberships):
        """A sample, then one test for each string of subtask names."""
        return [self.test(1, sample=True), *(self.test(at, each.split()) for at, each in enumerate(memberships, 2))]

    def statement(self, language="en", title="Sum", sections=SECTIONS, images=()):
        pdf = self.engine.store.put_bytes(f"%PDF in {language}".encode()).path
        return model.Statement(language, title, sections, HEADINGS, "", None, pdf, dict(images))

    def finish(self, extra="", tests=None, statements=None, problem="sum", **changes):
        self.space.add_sum(extra, problem)
        loaded = replace(load_problem(find_workspace(self.space.root), problem), **changes)
        if tests is None:
            tests = self.tests("small full", "small full", "full") if loaded.subtasks else self.tests("", "", "")
        if statements is None:
            statements = [self.statement(title=loaded.title())]
        return model.Finished(loaded, tuple(tests), {statement.language: statement for statement in statements})

    def export(self, name, finished=None):
        return self.write(registry.prepare(finished or self.finish(), name, self.engine))

    def write(self, prepared):
        self._exports += 1
        registry.write(prepared, folder := self.space.root / "exports" / str(self._exports))
        return Archive(prepared, folder)

    def refusal(self, name, finished):
        with pytest.raises(Rejected) as raised:
            registry.prepare(finished, name, self.engine)
        return str(raised.value)
