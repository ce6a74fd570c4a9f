title: Driving Lanes
time_limit: 2s
memory_limit: 256MB
input: |
  n m
  k r
  repeat n:
    l
  repeat n - 1:
    s c
constraints: |
  1 <= n, m <= 250
  1 <= k, r <= 10^6
  1 <= l <= 10^6
  1 <= s <= 10^6
  -10^6 <= c <= 10^6
  s + c * m > 0
