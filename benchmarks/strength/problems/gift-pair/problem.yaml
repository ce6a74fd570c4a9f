title: Gift Pair
time_limit: 1s
memory_limit: 256MB
input: |
  n x
  a[n]
constraints: |
  2 <= n <= 10^5
  1 <= x, a <= 2*10^9
checker: pair.py
