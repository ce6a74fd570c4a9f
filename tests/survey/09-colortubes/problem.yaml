title: Color Tubes
time_limit: 2s
memory_limit: 256MB
input: |
  n
  repeat n + 1:
    c[3]
constraints: |
  1 <= n <= 1000
  0 <= c <= n
  count(c[i][j] == x) == 3 for x in 1..n
  c[j + 1] == 0 if c[j] == 0
