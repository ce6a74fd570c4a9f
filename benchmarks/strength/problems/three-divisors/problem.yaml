title: Three Divisors
time_limit: 1s
memory_limit: 256MB
input: |
  n
  x[n]
constraints: |
  1 <= n <= 5*10^4
  1 <= x <= 10^12
