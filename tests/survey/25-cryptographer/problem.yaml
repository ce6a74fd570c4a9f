title: The Embarrassed Cryptographer
time_limit: 2s
memory_limit: 256MB
input: |
  repeat cases until "0 0":
    k l
constraints: |
  1 <= cases <= 20
  4 <= k <= 10^100
  2 <= l <= 10^6
validators: [two_primes.py]
constructor:
  program: two_primes.py
  input: |
    repeat cases until eof:
      a b l
  constraints: |
    1 <= cases <= 20
    2 <= a, b <= 10^50
    2 <= l <= 10^6
