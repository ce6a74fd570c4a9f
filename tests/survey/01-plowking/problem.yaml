title: Plow King
time_limit: 2s
memory_limit: 256MB
input: |
  n m
constraints: |
  2 <= n <= 10^6
  n - 1 <= m <= n * (n - 1) // 2
