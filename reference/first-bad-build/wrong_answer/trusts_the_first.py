# Assumes that build 1 is good.
good, bad = 1, int(input())
while good + 1 < bad:
    middle = (good + bad) // 2
    print("?", middle, flush=True)
    good, bad = (middle, bad) if input() == "good" else (good, middle)
print("!", bad)
