title: 9QH+
time_limit: 2s
memory_limit: 256MB
input: |
  t
  repeat t:
    n
    repeat n:
      s:line
constraints: |
  1 <= t <= 100
  1 <= n <= 1000
  s matches "[!-~]([ -~]*[!-~])?"
  len(s) <= 100
  total(n) <= 10^4
