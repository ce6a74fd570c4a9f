title: Quality-Adjusted Life-Year
time_limit: 2s
memory_limit: 256MB
input: |
  n
  repeat n:
    q:decimal y:decimal
constraints: |
  1 <= n <= 100
  0 < q <= 1
  0 < y <= 100
  decimals(q) == 1
  decimals(y) == 1
