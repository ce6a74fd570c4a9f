def heavier_pile(v, stream):
    piles = {1: 0, 2: 0}
    for weight in v.w:
        piles[stream.int(1, 2)] += weight
    return max(piles.values())


def check(v, output, answer):
    output.minimize(heavier_pile(v, output), heavier_pile(v, answer))
