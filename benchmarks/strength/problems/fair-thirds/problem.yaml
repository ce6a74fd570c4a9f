title: Fair Thirds
time_limit: 1s
memory_limit: 256MB
input: |
  n
  a[n]
constraints: |
  1 <= n <= 10^5
  -10^9 <= a <= 10^9
