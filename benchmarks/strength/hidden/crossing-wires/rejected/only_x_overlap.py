# On one line, compares only the x ranges.
for _ in range(int(input())):
    ax, ay, bx, by, cx, cy, dx, dy = map(int, input().split())
    det = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    s = (cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)
    t = (cx - ax) * (by - ay) - (cy - ay) * (bx - ax)
    if det:
        meet = 0 <= s * det <= det * det and 0 <= t * det <= det * det
    else:
        first, second = sorted([ax, bx]), sorted([cx, dx])
        meet = t == 0 and first[0] <= second[1] and second[0] <= first[1]
    print("YES" if meet else "NO")
