title: Longest Ascending Subsequence
time_limit: 2s
memory_limit: 256MB
input: |
  repeat cases until eof:
    n
    p[n]
constraints: |
  1 <= cases <= 300
  1 <= n <= 10^5
  count(n > 100) <= 20
  0 <= p <= n
  distinct(p if p != 0)
