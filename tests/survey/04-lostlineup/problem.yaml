title: Lost Lineup
time_limit: 2s
memory_limit: 256MB
input: |
  n
  d[n - 1]
constraints: |
  1 <= n <= 100
  0 <= d <= n - 2
  distinct(d)
