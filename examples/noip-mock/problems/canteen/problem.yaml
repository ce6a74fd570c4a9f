title: {zh: 食堂, en: Canteen}
input_file: canteen.in
output_file: canteen.out
input: |
  n q
  a[n]
  repeat q:
    l r
constraints: |
  1 <= n, q <= 5*10^4
  1 <= a <= 10^4
  1 <= l <= r <= n
properties:
  A: l == 1
points:
  1-3: [n, q <= 500, a <= 100]
  4-5: a <= 20
  6-7: A
  8-10: ~
big_samples: [8-10]
solutions:
  few_dishes.cpp: {score: 20}
  prefixes.cpp: {score: 20}
  each_day.cpp: {score: 30}
