"""Twenty-five input formats of real contests, each a problem folder beside this file."""

import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import yaml

from judgepack.language.parse import extend, parse_spec, source_lines
from judgepack.validation.checks import case_names
from judgepack.validation.reader import Illegal, Reader
from judgepack.validation.runtime.checking import load_check, refusal


def spec_of(layout, constraints=""):
    return parse_spec(source_lines(layout, "input"), source_lines(constraints, "constraints"))


class CheckedReader(Reader):
    """Also runs Python checks, in this process, which is quicker than as programs."""

    def __init__(self, spec, checks):
        super().__init__(spec)
        self._checks = {path.name: load_check(str(path)) for path in checks}

    def read(self, data):
        for name, check in self._checks.items():
            if objection := refusal(check, super().read(data), case_names(self.spec)):
                raise Illegal(f"{name}: {objection.message}")
        return super().read(data)

    def accepts(self, data):
        try:
            self.read(data)
        except Illegal:
            return False
        return True


@dataclass(frozen=True)
class Fixture:
    folder: Path

    @property
    def name(self):
        return self.folder.name

    @cached_property
    def yaml(self):
        return yaml.safe_load((self.folder / "problem.yaml").read_text())

    @cached_property
    def spec(self):
        return spec_of(self.yaml["input"], self.yaml["constraints"])

    @cached_property
    def subtasks(self):
        """Each subtask's spec, by name."""
        return {
            subtask["name"]: extend(self.spec, source_lines(subtask.get("constraints", ""), subtask["name"]))
            for subtask in self.yaml.get("subtasks", [])
        }

    @property
    def checks(self):
        return [self.folder / name for name in self.yaml.get("validators", [])]

    def install(self, space):
        """Copy it into a test's workspace, where its id is its name."""
        shutil.copytree(self.folder, space.root / "problems" / self.name)


FIXTURES = {path.parent.name: Fixture(path.parent) for path in sorted(Path(__file__).parent.glob("*/problem.yaml"))}
