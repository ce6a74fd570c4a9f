title: Gwen's Gift
time_limit: 2s
memory_limit: 256MB
input: |
  n k
constraints: |
  2 <= n <= 1000
  1 <= k <= 10^18
validators: [enough_solutions.py]
constructor: enough_solutions.py
