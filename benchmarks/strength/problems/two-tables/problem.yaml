title: Two Tables
time_limit: 1s
memory_limit: 256MB
input: |
  t
  repeat t:
    n m
    repeat m:
      u v
constraints: |
  1 <= t <= 5*10^4
  1 <= n <= 10^5
  0 <= m <= 10^5
  1 <= u, v <= n
  simple(n, u, v)
  total(n) <= 10^5
  total(m) <= 10^5
