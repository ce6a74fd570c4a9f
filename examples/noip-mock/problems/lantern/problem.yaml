title: {zh: 灯笼, en: Lanterns}
input_file: lantern.in
output_file: lantern.out
input: n k
constraints: |
  1 <= n <= 10^18
  1 <= k <= 10^9
properties:
  A: k == 1
points:
  1-4: [n, k <= 1000]
  5-6: A
  7-10: ~
solutions:
  small_numbers.cpp: {score: 40}
  one_kind.cpp: {score: 20}
