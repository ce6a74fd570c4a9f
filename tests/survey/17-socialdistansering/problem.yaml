title: Social Distancing
time_limit: 2s
memory_limit: 256MB
input: |
  n m k
  repeat m:
    l r
constraints: |
  2 <= n <= 10^9
  0 <= m <= 10^5
  n <= k <= 10^12
  1 <= l <= r <= k
  sum(r - l + 1) <= k - n
  disjoint(l, r)
