title: {zh: 渡船, en: Ferry}
input_file: ferry.in
output_file: ferry.out
input: |
  c n
  w[n]
constraints: |
  0 <= c <= 20
  1 <= n <= 10^5
  1 <= w <= 10^6
properties:
  A: sorted(w)
  B: w <= 2
points:
  1-6: [c == point, n <= 1000]
  7-10: [c == point, A]
  11-14: [c == point, B]
  15-20: c == point
big_samples: [7-10, 15-20]
solutions:
  short_queue.cpp: {score: 30}
  in_order.cpp: {score: 20}
  two_weights.cpp: {score: 20}
