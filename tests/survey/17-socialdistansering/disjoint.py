SENTENCE = "No two of the intervals share a place."


def check(v):
    end = 0
    for i in sorted(range(v.m), key=v.l.__getitem__):
        assert v.l[i] > end, f"place {v.l[i]} is in two intervals"
        end = v.r[i]
