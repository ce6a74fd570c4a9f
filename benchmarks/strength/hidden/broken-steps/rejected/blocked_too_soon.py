# Answers 0 at once when k + 1 broken steps lie within 2k + 1, as if they had to contain k in a row.
n, k, m = map(int, input().split())
b = list(map(int, input().split()))
ways = [1] * (n + 1)
for step in b:
    ways[step] = 0
reach = 0
for step in range(1, n + 1):
    reach += ways[step - 1] - (ways[step - k - 1] if step > k else 0)
    ways[step] *= reach % 1000000007
print(0 if any(b[i + k] - b[i] <= 2 * k for i in range(m - k)) else ways[n])
