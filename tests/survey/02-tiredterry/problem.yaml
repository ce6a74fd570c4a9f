title: Tired Terry
time_limit: 2s
memory_limit: 256MB
input: |
  n p d
  s:word
constraints: |
  1 <= d <= p <= n <= 86400
  s matches "[WZ]+"
  len(s) == n
