title: Neighborhood Watch
time_limit: 2s
memory_limit: 256MB
input: |
  n k
  repeat k:
    h
constraints: |
  1 <= n <= 2*10^5
  0 <= k <= n
  1 <= h <= n
  increasing(h)
