SENTENCE = "Every name in a wish list is also in the list of players."


def check(v):
    players = set(v.name)
    for owner, wishes in enumerate(v.wish, 1):
        for wish in wishes:
            assert wish in players, f"owner {owner} wishes for {wish}, who is no player"


def construct(v, rng):
    v.q = [min(q, v.p) for q in v.q]
    v.wish = [[v.name[i] for i in rng.distinct(0, v.p - 1, q)] for q in v.q]
