"""`increasing(a)`, `increasing((u, v))`: each is below the next."""

from collections.abc import Sequence
from typing import Any

from judgepack.properties.distinct import change_repeats
from judgepack.properties.parts import Demand, EditedList, ListProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw
from judgepack.properties.sorted import CPP_ORDERED, sort


def not_increasing(keys: Sequence[Any]) -> Flaw | None:
    position = next((i for i in range(1, len(keys)) if keys[i] <= keys[i - 1]), 0)
    return Flaw("is not greater than", (position, position - 1)) if position else None


def change_repeats_and_sort(rows: EditedList) -> None:
    change_repeats(rows)
    sort(rows)


INCREASING = ListProperty(
    name="increasing",
    operands=(Operand.ANY_KEY,),
    check=not_increasing,
    cpp=CPP_ORDERED + "template <class... T> using Check = Ordered<true, T...>;",
    construct=Demand.DISTINCT | Demand.SORTED,
    repair=change_repeats_and_sort,
    wording=Phrase("{values} are in strictly increasing order", "{values} 严格递增"),
    wording_for_tuples=Phrase("{values} are in strictly increasing lexicographic order", "{values} 按字典序严格递增"),
    relation="<",
)
