for _ in range(int(input())):
    a, b = map(int, input().split())
    low, gap = min(a, b), abs(a - b)
    lost = low * (low - gap) <= gap * gap < (low + 1) * (low + 1 - gap)
    print("Second" if lost else "First")
