title: Min Plus Convolution
time_limit: 2s
memory_limit: 256MB
input: |
  n m
  a[0..n - 1]
  b[0..m - 1]
constraints: |
  1 <= n, m <= 2^19
  0 <= a <= 10^9
  0 <= b <= 10^9
  a[i + 1] - a[i] <= a[i + 2] - a[i + 1]
