title: Scenic Route
time_limit: 1s
memory_limit: 256MB
input: |
  n
  repeat n - 1:
    u v w
constraints: |
  2 <= n <= 5*10^4
  1 <= u, v <= n
  -10^9 <= w <= 10^9
  tree(n, u, v)
