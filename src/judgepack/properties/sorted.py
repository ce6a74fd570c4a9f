"""`sorted(a)`, `sorted((u, v))`: each is at most the next."""

from collections.abc import Sequence
from typing import Any

from judgepack.properties.parts import Demand, EditedList, ListProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw

CPP_ORDERED = """
template <class... T> struct Previous {
  int replace() { return 0; }
};
template <class T, class... Rest> struct Previous<T, Rest...> {
  T value{};
  Previous<Rest...> rest;
  // How the new values compare with the old, in dictionary order.
  int replace(const T &next, const Rest &...more) {
    int order = compare(next, value), later = rest.replace(more...);
    value = kept(next);
    return order ? order : later;
  }
};

template <bool STRICT, class... T> struct Ordered {
  Previous<T...> previous;
  bool any = false, holds = true;
  void add(const T &...values) {
    if (previous.replace(values...) < (int)STRICT && any) holds = false;
    any = true;
  }
  bool result() const { return holds; }
};
"""


def not_sorted(keys: Sequence[Any]) -> Flaw | None:
    position = next((i for i in range(1, len(keys)) if keys[i] < keys[i - 1]), 0)
    return Flaw("is less than", (position, position - 1)) if position else None


def sort(rows: EditedList) -> None:
    keys = rows.keys()
    rows.reorder(sorted(range(len(keys)), key=keys.__getitem__))


SORTED = ListProperty(
    name="sorted",
    operands=(Operand.ANY_KEY,),
    check=not_sorted,
    cpp=CPP_ORDERED + "template <class... T> using Check = Ordered<false, T...>;",
    construct=Demand.SORTED,
    repair=sort,
    wording=Phrase("{values} are in non-decreasing order", "{values} 单调不降"),
    wording_for_tuples=Phrase("{values} are in non-decreasing lexicographic order", "{values} 按字典序单调不降"),
    relation=r"\le",
)
