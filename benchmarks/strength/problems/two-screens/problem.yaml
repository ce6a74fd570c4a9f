title: Two Screens
time_limit: 1s
memory_limit: 256MB
input: |
  n
  repeat n:
    s e
constraints: |
  1 <= n <= 6*10^4
  0 <= s < e <= 10^9
