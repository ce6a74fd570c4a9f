"""The generated C++ validator, compiled and run with nothing of the engine's."""

import subprocess

from judgepack.validation.cpp import emit_surveyor
from judgepack.validation.reader import Illegal, Reader, Survey

STRICT = ["-std=c++14", "-Wall", "-Wextra", "-Werror=return-type", "-D_GLIBCXX_ASSERTIONS", "-ftrapv"]


class Both:
    """Asks the two validators, and insists that they agree."""

    def __init__(self, spec, folder, subtasks=(), flags=()):
        self.reader = Reader(spec, subtasks=subtasks)
        self.source, self.binary = folder / "validator.cpp", folder / "validator"
        self.source.write_text(emit_surveyor(self.reader.lowered))
        subprocess.run(["g++", *STRICT, *flags, self.source, "-o", self.binary], check=True)

    def native(self, data):
        done = subprocess.run([self.binary], input=data, capture_output=True, timeout=60)
        assert done.returncode in (42, 43), (data, done)
        if done.returncode == 43:
            return None
        return Survey(*(frozenset(map(int, line.split())) for line in done.stdout.splitlines()))

    def survey(self, data):
        """None for an illegal input."""
        try:
            survey = self.reader.survey(data)
        except Illegal:
            survey = None
        assert self.native(data) == survey, data
        assert self.reader.accepts(data) == (survey is not None), data
        return survey

    def accepts(self, data):
        return self.survey(data.encode() if isinstance(data, str) else data) is not None
