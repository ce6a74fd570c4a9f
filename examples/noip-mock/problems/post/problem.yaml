title: {zh: 邮路, en: Post Roads}
input_file: post.in
output_file: post.out
input: |
  n
  repeat n - 1:
    u v w
constraints: |
  2 <= n <= 5*10^4
  1 <= u, v <= n
  1 <= w <= 1000
  tree(n, u, v)
properties:
  A: u[i] == i and v[i] == i + 1
  B:
    constraints: u == 1
    description: {zh: 每条道路都满足 $u_i = 1$，即都与 1 号村庄相连, en: 'every road has $u_i = 1$, so it ends in village 1'}
points:
  1-2: n <= 100
  3-5: n <= 2000
  6-7: A
  8: B
  9-10: ~
big_samples: [3-5, 9-10]
solutions:
  from_each_village.cpp: {score: 50}
  one_line.cpp: {score: 20}
