title: Rescue Team
time_limit: 2s
memory_limit: 256MB
input: |
  t
  repeat t:
    n m f s e
    r[f]
    repeat m:
      u v
constraints: |
  1 <= t <= 100
  3 <= n <= 10^5
  n - 1 <= m <= 10^5
  1 <= f <= n - 2
  1 <= s, e <= n
  s != e
  1 <= r <= n
  r != s
  r != e
  1 <= u, v <= n
  simple(n, u, v)
  connected(n, u, v)
  total(n) <= 10^5
  total(m) <= 10^5
  total(f) <= 10^5
