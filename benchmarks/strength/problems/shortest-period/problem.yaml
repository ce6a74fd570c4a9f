title: Shortest Period
time_limit: 1s
memory_limit: 256MB
input: |
  n
  s:word
constraints: |
  1 <= n <= 5*10^5
  s matches "[a-z]+"
  len(s) == n
