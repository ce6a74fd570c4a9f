title: Toll Roads
time_limit: 2s
memory_limit: 256MB
input: |
  n m
  repeat m:
    u v w
constraints: |
  2 <= n <= 3*10^4
  0 <= m <= 7*10^4
  1 <= u, v <= n
  0 <= w <= 10^9
