"""Other tools' packages, typed out, and imports of them."""

import base64
import stat
import zipfile
from dataclasses import dataclass
from fnmatch import fnmatchcase
from textwrap import dedent

import yaml

from judgepack.progress import silent
from judgepack.workflows.importing import import_problems
from judgepack.workspace.load import find_workspace, load_problem

PNG = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC")
DOUBLE = "print(2 * int(input()))\n"


@dataclass(frozen=True)
class Link:
    target: str


def doubling(folder, *numbers, answer="ans"):
    """Test N has the input N and the answer 2 N."""
    sides = (("in", 1), (answer, 2))
    return {f"{folder}{number}.{ending}": f"{number * factor}\n" for number in numbers for ending, factor in sides}


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def _bytes(content):
    return content if isinstance(content, bytes) else dedent(content).encode()


def as_folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            (path / name).symlink_to(content.target)
        else:
            (path / name).write_bytes(_bytes(content))
    return path


def as_zip(path, files):
    path = path.with_suffix(".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            if isinstance(content, Link):
                member = zipfile.ZipInfo(name)
                member.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(member, content.target)
            else:
                archive.writestr(name, _bytes(content))
    return path


class Arrival:
    """The first problem that an import made, and all that the import said."""

    def __init__(self, space, source, name=None):
        workspace = find_workspace(space.root)
        self.made, left = import_problems(workspace, source, name, silent)
        self.said = "\n".join(map(str, [*(said for each in self.made for said in each.diagnostics), *left]))
        self.problem = load_problem(workspace, self.made[0].problem)
        self.keys = yaml.safe_load(self.text("problem.yaml"))

    def text(self, name):
        return (self.problem.folder / name).read_text()

    @property
    def undecided(self):
        return "\n".join(self.keys.get("undecided", ()))

    @property
    def samples(self):
        return [test.input.read_text().strip() for test in self.problem.samples]

    @property
    def inputs(self):
        return [test.input.read_text().strip() for test in self.problem.own_tests]

    @property
    def solutions(self):
        return [solution.name for solution in self.problem.solutions]

    @property
    def subtasks(self):
        """Each as its name, points, scoring, the subtasks that it needs, and its inputs."""

        def members(subtask):
            tests = zip(self.problem.own_tests, self.inputs, strict=True)
            globs = subtask.tests or "*"
            return " ".join(text for test, text in tests if any(fnmatchcase(test.name, glob) for glob in globs))

        return [
            (each.name, each.points, each.scoring, " ".join(each.depends), members(each))
            for each in self.problem.subtasks
        ]
