"""Random specs over the whole language, with tiny inputs that follow their layout.

Every name gets finite bounds. The further constraints are arbitrary, so some cannot be met.
"""

import itertools
from dataclasses import dataclass
from decimal import Decimal

from hypothesis import strategies as st
from survey.fixtures import spec_of

from judgepack.diagnostics import SpecError
from judgepack.language.evaluate import evaluate
from judgepack.language.model import Field, Kind, OneOf, Repeat
from judgepack.language.parse import extend, source_lines
from judgepack.language.write import show
from judgepack.validation.reader import Reader

HUGE = ["10^9", "2^31", "10^18", "2^63 - 1", "2^63", "2^64", "2^96", "10^40"]
PATTERNS = ["[ab]+", "a*b?", "(ab|b){1,2}", "[^a].*", "a?b?a?"]
RELATIONS = ["<", "<=", ">", ">=", "==", "!="]


@dataclass(frozen=True)
class Name:
    text: str
    kind: str
    lists: tuple[int, ...]


class Sketch:
    """A random layout with its bounds, and a source of further constraints on it."""

    def __init__(self, rng):
        self.rng = rng
        self.names, self.bounds, self._serial = [], [], itertools.count(1)
        lines = self._block((), [])
        if rng.random() < 0.2:
            lines += self._until("eof", (), [])
        self.layout = "\n".join(lines)
        self.spec = spec_of(self.layout, "\n".join(self.bounds))

    def _declare(self, kind, lists, bound):
        name = Name(f"{kind[0]}{next(self._serial)}", kind, lists)
        self.names.append(name)
        self.bounds += bound.replace("@", name.text).splitlines()
        return name.text

    def _size(self, sizes):
        size, other = (self.rng.choice(sizes or ["2"]) for _ in range(2))
        return self.rng.choice([size, size, size, f"{size} + 1", f"0..{size} - 1", f"{other}..{other} + {size}", "3"])

    def _item(self, lists, sizes, array_chance=0.35):
        rng, size = self.rng, ""
        if rng.random() < array_chance:
            size, lists = f"[{self._size(sizes)}]", (*lists, next(self._serial))
        kind, bound = rng.choice(
            [
                *[("int", "1 <= @ <= 3")] * 3,
                *[("int", "-3 <= @ <= 3")] * 2,
                ("int", f"-{rng.choice(HUGE)} <= @ <= {rng.choice(HUGE)}"),
                ("decimal", "-2 <= @ <= 2\ndecimals(@) <= 2"),
                ("word", '@ matches "[ab]{1,3}"'),
                ("char", '@ in "ab#"'),
            ]
        )
        return self._declare(kind, lists, bound) + size + ("" if kind == "int" else f":{kind}")

    def _line(self, lists, sizes):
        rng, items = self.rng, []
        if rng.random() < 0.5 or not sizes:
            sizes.append(self._declare("int", lists, f"{rng.choice([0, 1, 1])} <= @ <= {rng.choice([2, 3, 4])}"))
            items.append(sizes[-1])
        for _ in range(rng.randint(not items, 2)):
            items.append(self._item(lists, sizes) if rng.random() < 0.9 else rng.choice(['"go"', "7", '"a?\\\\"']))
        if rng.random() < 0.1:
            items.append(self._declare("line", lists, '@ matches "[ab ]{0,3}"') + ":line")
        return " ".join(items)

    def _one_of(self, lists, sizes):
        tags = self.rng.choice([["1", "2", "10"], ['"a"', '"ab"']])
        head = f"one of {self._declare('tag' if tags[0] == '1' else 'word', lists, '')}:"
        shared = self._item(lists, sizes, array_chance=0)

        def counted():
            size = self._declare("int", lists, "0 <= @ <= 2")
            return f"{size} {self._item(lists, [size], array_chance=1)}"

        options = [lambda: "", lambda: shared, lambda: shared + " " + self._item(lists, sizes), counted]
        rows = [shared, *(self.rng.choice(options)() for _ in tags[1:])]
        return [head, *(f"  {tag} {row}" for tag, row in zip(tags, rows, strict=True))]

    def _until(self, end, lists, sizes):
        head = f"repeat {self._declare('int', lists, '0 <= @ <= 3')} until {end}:"
        inner, sizes = (*lists, next(self._serial)), list(sizes)
        body = [self._line(inner, sizes), *(self._block(inner, sizes) if self.rng.random() < 0.4 else [])]
        return [head, *("  " + line for line in body)]

    def _block(self, lists, sizes):
        rng, lines, sizes = self.rng, [], list(sizes)
        for _ in range(rng.choice([1, 1, 2] if lists else [2, 3])):
            roll = rng.random()
            if sizes and len(lists) < 2 and roll < (0.35 if lists else 0.7):
                head = f"repeat {self._size(sizes)}:"
                lines += [head, *("  " + line for line in self._block((*lists, next(self._serial)), sizes))]
            elif len(lists) < 2 and roll > 0.94:
                lines += self._until('"END 0"', lists, sizes)
            elif lists and roll > 0.6:
                lines += self._one_of(lists, sizes)
            else:
                lines.append(self._line(lists, sizes))
        return lines

    def _name(self, kinds, near, in_list=False):
        """Mostly one that shares its lists with `near`, as a setter's would."""
        fits = [name for name in self.names if name.kind in kinds and (name.lists or not in_list)]
        close = [name for name in fits if near.lists[: len(name.lists)] == name.lists]
        return self.rng.choice(close if close and self.rng.random() < 0.9 else fits or self.names)

    def _value(self, kinds, near, in_list=False):
        name = self._name(kinds, near, in_list)
        count = self.rng.randint(1, len(name.lists)) if name.lists and self.rng.random() < 0.25 else 0
        choices = ["i", "i", "j", "i + 1", "i - 1", "1", "2", self._name(["int"], near).text]
        return name.text + "".join(f"[{self.rng.choice(choices)}]" for _ in range(count))

    def _number(self, near, depth, kinds=("int", "tag", "decimal")):
        rng = self.rng
        if depth <= 0 or rng.random() < 0.3:
            constants = ["0", "1", "2", "3", "(-2)", f"({rng.choice(HUGE)})", *["0.5"] * ("decimal" in kinds)]
            return self._value(kinds, near) if rng.random() < 0.75 else rng.choice(constants)

        def number():
            return self._number(near, depth - 1, kinds)

        def whole():
            return self._number(near, depth - 1, ("int",))

        def column():
            return self._value(kinds, near, in_list=True)

        return rng.choice(
            [
                lambda: f"({number()} {rng.choice('+-*')} {number()})",
                lambda: f"({whole()} {rng.choice(['//', '%'])} {whole()})",
                lambda: f"({number()} / {number()})",
                lambda: f"({number()})^{rng.choice(['2', '3', '(-1)', self._value(['int'], near)])}",
                lambda: f"{rng.choice(['abs', '-'])}({number()})",
                lambda: f"{rng.choice(['min', 'max'])}({number()}, {number()})",
                lambda: f"gcd({whole()}, {whole()})",
                lambda: f"len({self._value(['word', 'line'], near)})",
                lambda: f"decimals({self._value(['decimal'], near)})",
                lambda: f"{rng.choice(['sum', 'min', 'max', 'total'])}({column()})",
                lambda: f"{rng.choice(['sum', 'max'])}({column()} * {number()})",
                lambda: f"{rng.choice(['sum', 'min'])}({column()} if {self._condition(near, depth - 1)})",
                lambda: f"count({self._condition(near, depth - 1)})",
            ]
        )()

    def _condition(self, near, depth):
        rng = self.rng

        def number():
            return self._number(near, depth)

        def text():
            return self._value(["word", "char", "line"], near)

        def column():
            return self._value(["int", "int", "decimal", "word", "char"], near, in_list=True)

        def graph():
            u, v = (self._value(["int"], near, in_list=True) for _ in range(2))
            vertices = rng.choice(["2", "3", "-3..3", "10^30", self._name(["int"], Name("", "", ())).text])
            function = rng.choice(["tree", "path", "simple", "connected", "acyclic", "bipartite"])
            return f"{function}({vertices}, {u}{rng.choice([',', ' ->'])} {v})"

        simple = [
            *[lambda: f"{number()} {rng.choice(RELATIONS)} {number()}"] * 4,
            lambda: f"{number()} <= {number()} {rng.choice(['<', '<='])} {number()}",
            lambda: f"{number()} in (1, 2, 0.5)",
            lambda: f"{text()} {rng.choice(RELATIONS)} " + rng.choice([text(), '"a"', '"ab"']),
            lambda: f'{text()} matches "{rng.choice(PATTERNS)}"',
        ]
        compound = [
            lambda: f"({self._condition(near, depth - 1)} {rng.choice(['and', 'or'])} {self._condition(near, 0)})",
            lambda: f"not ({self._condition(near, depth - 1)})",
            lambda: f"{rng.choice(['distinct', 'sorted', 'increasing', 'permutation'])}({column()})",
            lambda: f"{rng.choice(['distinct', 'sorted', 'increasing'])}(({column()}, {column()}))",
            lambda: f"distinct({column()} if {self._condition(near, 0)})",
            lambda: f"distinct({number()}, {number()}, {number()})",
            graph,
        ]
        return rng.choice(simple + compound * (depth > 0))()

    def _counted(self, near):
        """A total for each value of a letter or of another name."""
        rng, name = self.rng, self._name(["int", "decimal", "word", "char"], near, in_list=True)
        other = self._name([name.kind], near, in_list=True).text
        among = "-1..3" if name.kind in ("int", "decimal") else rng.choice(['"ab"', '("a", "ab")'])
        key, loop = rng.choice([("x", f" for x in {among}"), (f"{other}[i]", "")])
        test = f"{name.text} == {key}" + rng.choice(["", f" or {other} == {key}", f" and {self._condition(near, 0)}"])
        total = rng.choice([f"count({test})", f"{rng.choice(['sum', 'max'])}({self._number(near, 0)} if {test})"])
        return f"{total} {rng.choice(['<=', '!='])} {rng.randint(0, 2)}{loop}"

    def constraint(self):
        """A line that the language accepts."""
        while True:
            near, roll = self.rng.choice(self.names), self.rng.random()
            line = self._counted(near) if roll < 0.15 else self._condition(near, self.rng.choice([1, 1, 2]))
            line += f" if {self._condition(near, 0)}" if roll > 0.85 else ""
            try:
                extend(self.spec, source_lines(line, "constraints"))
            except SpecError:
                continue
            return line

    def with_constraints(self, lines):
        """Raises SpecError where they plainly contradict each other."""
        return extend(self.spec, source_lines("\n".join(lines), "constraints"))

    def input(self):
        """It obeys the bounds."""
        lines = []
        self._draw(self.spec.layout, {}, lines)
        return "".join(line + "\n" for line in lines).encode()

    def _draw(self, nodes, current, lines):
        for node in nodes:
            if isinstance(node, Repeat):
                for _ in range(self.rng.randint(0, 3) if node.counter else self._length(node.axis, current)):
                    self._draw(node.body, current, lines)
                lines += [node.sentinel] * (node.sentinel is not None)
                continue
            tag = self.rng.choice(list(node.variants)) if isinstance(node, OneOf) else None
            words = [] if tag is None else [str(tag)]
            for item in (node if tag is None else node.variants[tag]).items:
                words.append(self._words(item.variable, current) if isinstance(item, Field) else item)
            lines.append(" ".join(filter(None, words)))

    def _length(self, axis, current):
        return evaluate(axis.length, current, dict.fromkeys(axis.path, 0))

    def _words(self, variable, current):
        if variable.is_array:
            values = [self._scalar(variable) for _ in range(self._length(variable.axes[-1], current))]
            return ("" if variable.kind is Kind.CHAR else " ").join(map(show, values))
        value = held = self._scalar(variable)
        for _ in variable.axes:
            held = [held]
        current[variable.name] = held
        return show(value)

    def _scalar(self, variable):
        rng, span = self.rng, self.spec.ranges[variable.name]
        if variable.kind is Kind.INT:
            near = [span.low, span.high, span.high // 3, *range(max(span.low, -3), min(span.high, 3) + 1)]
            return rng.choice([rng.randint(span.low, span.high), *(value for value in near if value >= span.low)])
        if variable.kind is Kind.DECIMAL:
            return Decimal(rng.choice(["0", "1", "1.0", "-1.5", "0.50", "0.5", "2.00", "-0.01", "1.25"]))
        if variable.kind is Kind.CHAR:
            return rng.choice("ab#")
        alphabet, shortest = ("ab ", 0) if variable.kind is Kind.LINE else ("ab", 1)
        return "".join(rng.choices(alphabet, k=rng.randint(shortest, 3)))


sketches = st.randoms(use_true_random=True).map(Sketch)


@st.composite
def specs(draw, most_constraints=3):
    """A spec with a legal input. Each further constraint is one that this input obeys."""
    sketch = draw(sketches)
    spec, data = sketch.spec, sketch.input()
    for _ in range(draw(st.integers(0, most_constraints))):
        line = sketch.constraint()
        if Reader(sketch.with_constraints([line])).accepts(data):
            spec = extend(spec, source_lines(line, "constraints"))
    return spec, data
