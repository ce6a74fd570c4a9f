# Checks whether c or d lies on ab, but not the other way round, beyond a proper crossing.
def cross(o, p, q):
    return (p[0] - o[0]) * (q[1] - o[1]) - (p[1] - o[1]) * (q[0] - o[0])


for _ in range(int(input())):
    row = tuple(map(int, input().split()))
    a, b, c, d = row[:2], row[2:4], row[4:6], row[6:]
    crossing = cross(a, b, c) * cross(a, b, d) < 0 and cross(c, d, a) * cross(c, d, b) <= 0
    touching = any(cross(a, b, p) == 0 and min(a, b) <= p <= max(a, b) for p in (c, d))
    print("YES" if crossing or touching else "NO")
