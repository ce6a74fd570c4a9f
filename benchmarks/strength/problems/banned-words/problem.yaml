title: Banned Words
time_limit: 1s
memory_limit: 256MB
input: |
  s:word
constraints: |
  s matches "[a-z]+"
  1 <= len(s) <= 10^6
