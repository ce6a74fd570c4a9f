n, k, _ = map(int, input().split())
broken = set(map(int, input().split()))
above = [0] * (n + k + 2)
above[n] = 1
for step in range(n - 1, -1, -1):
    ways = 0 if step in broken else above[step + 1] - above[step + k + 1]
    above[step] = (above[step + 1] + ways) % (10**9 + 7)
print((above[0] - above[1]) % (10**9 + 7))
