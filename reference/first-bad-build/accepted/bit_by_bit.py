n = int(input())
good = 0
for bit in reversed(range(30)):
    if (build := good + (1 << bit)) < n:
        print("?", build, flush=True)
        if input() == "good":
            good = build
print("!", good + 1)
