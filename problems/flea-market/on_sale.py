from collections import Counter

SENTENCE = {
    "en": "An item is sold only if one with that price is on the table.",
    "zh": "卖出物品时，桌上一定有该价格的物品。",
}


def check(v):
    table = Counter()
    for i in range(v.q):
        table[v.x[i]] += 1 if v.op[i] == 1 else -1
        assert table[v.x[i]] >= 0, f"event {i + 1} sells an item for {v.x[i]}, and there is none"


def construct(v, rng):
    """A drawn sale's price chooses among the items on the table. With none there, an item arrives instead."""
    table = []
    for i in range(v.q):
        if v.op[i] == 2 and table:
            v.x[i] = table.pop(v.x[i] % len(table))
        else:
            v.op[i] = 1
            table.append(v.x[i])
