"""`distinct(a)`, `distinct((u, v))`. With several arguments, `distinct` is a function of single values instead."""

from collections.abc import Sequence
from typing import Any

from judgepack.properties.parts import Demand, EditedList, ListProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw

_CPP = """
template <class... T> struct Check {
  Keys keys;
  u64 count = 0;
  void add(const T &...values) {
    keys.number(values...);
    ++count;
  }
  bool result() const { return keys.size() == count; }
};
"""


def not_distinct(keys: Sequence[Any]) -> Flaw | None:
    if len(set(keys)) < len(keys):
        seen: dict[Any, int] = {}
        for position, key in enumerate(keys):
            if seen.setdefault(key, position) != position:
                return Flaw("repeats", (position, seen[key]))
    return None


def change_repeats(rows: EditedList) -> None:
    keys = rows.keys()
    taken, seen = set(keys), set()
    for row in rows.chosen_first():
        if keys[row] in seen:
            rows.give_new_key(row, taken)
        seen.add(keys[row])


DISTINCT = ListProperty(
    name="distinct",
    operands=(Operand.ANY_KEY,),
    check=not_distinct,
    cpp=_CPP,
    construct=Demand.DISTINCT,
    repair=change_repeats,
    wording=Phrase("{values} are distinct", "{values} 互不相同"),
)
