title: Rainbow Road Race
time_limit: 2s
memory_limit: 256MB
input: |
  n m
  repeat m:
    u v d c:char
constraints: |
  7 <= n <= 7^3
  7 <= m <= 7^4
  1 <= u < v <= n
  1 <= d <= 7^5
  c in "ROYGBIV"
  simple(n, u, v)
  connected(n, u, v)
  count(c == x) > 0 for x in "ROYGBIV"
