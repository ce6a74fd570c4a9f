title: Pocket Money
time_limit: 1s
memory_limit: 256MB
input: |
  repeat cases until "0 0":
    b:decimal p:decimal
constraints: |
  1 <= cases <= 10^4
  0 <= b <= 10^8
  0.01 <= p <= 10^8
  decimals(b) <= 2
  decimals(p) <= 2
