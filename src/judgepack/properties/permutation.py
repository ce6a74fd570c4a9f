"""`permutation(a)`: of 1 to the length."""

from collections.abc import Sequence

from judgepack.properties.distinct import not_distinct
from judgepack.properties.parts import Demand, EditedList, ListProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw

_CPP = """
template <class T> struct Check {
  std::vector<unsigned> values;
  void add(const T &given) {
    i64 value = narrow(given);
    values.push_back(value < 0 || value > MAX_BYTES ? 0 : value);
  }
  bool result() const {
    std::vector<char> seen(values.size() + 1);
    for (unsigned value : values)
      if (!value || value > values.size() || seen[value]++) return false;
    return true;
  }
};
"""


def not_permutation(keys: Sequence[int]) -> Flaw | None:
    if keys and not 1 <= min(keys) <= max(keys) <= len(keys):
        position = next(i for i, key in enumerate(keys) if not 1 <= key <= len(keys))
        return Flaw(f"is outside 1..{len(keys)}", (position,))
    return not_distinct(keys)


def replace_by_ranks(rows: EditedList) -> None:
    keys = rows.keys()
    for rank, row in enumerate(sorted(range(len(keys)), key=keys.__getitem__), 1):
        if keys[row] != rank:
            rows.add(row, rank - keys[row])


PERMUTATION = ListProperty(
    name="permutation",
    operands=(Operand.ANY_INTEGER,),
    check=not_permutation,
    cpp=_CPP,
    construct=Demand.DISTINCT | Demand.FROM_ONE,
    repair=replace_by_ranks,
    wording=Phrase("{values} form a permutation of {range}", "{values} 构成 {range} 的一个排列"),
)
