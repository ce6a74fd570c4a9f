# Tabulates the first lost positions and calls everything beyond them won.
partner, gap = {}, 0
for a in range(200000):
    if a not in partner:
        partner[a], partner[a + gap] = a + gap, a
        gap += 1
for _ in range(int(input())):
    a, b = map(int, input().split())
    print("Second" if partner.get(a) == b else "First")
