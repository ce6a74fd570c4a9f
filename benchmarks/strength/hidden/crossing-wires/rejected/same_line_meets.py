# Segments of one line always pass the test of sides.
def straddles(x, y, u, v, px, py, qx, qy):
    return ((u - x) * (py - y) - (v - y) * (px - x)) * ((u - x) * (qy - y) - (v - y) * (qx - x)) <= 0


for _ in range(int(input())):
    row = list(map(int, input().split()))
    print("YES" if straddles(*row) and straddles(*row[4:], *row[:4]) else "NO")
