title: Fantasy Draft
time_limit: 2s
memory_limit: 256MB
input: |
  n k
  repeat n:
    q wish[q]:word
  p
  repeat p:
    name:word
constraints: |
  1 <= n <= 60
  1 <= k <= 1000
  0 <= q <= 1500
  n * k <= p <= 65000
  wish matches "[A-Za-z]{1,12}"
  name matches "[A-Za-z]{1,12}"
  distinct(wish)
  distinct(name)
validators: [wishes_exist.py]
constructor: wishes_exist.py
