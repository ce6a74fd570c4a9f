title: Broken Steps
time_limit: 1s
memory_limit: 256MB
input: |
  n k m
  b[m]
constraints: |
  1 <= k <= n <= 2*10^5
  0 <= m <= n - 1
  1 <= b <= n - 1
  increasing(b)
