# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Course Order
  zh: 选课顺序
time_limit: 1s
memory_limit: 256MB
input: |
  n m
  repeat m:
    a b
constraints: |
  1 <= n <= 2*10^4
  0 <= m <= 5*10^4
  1 <= a, b <= n
  simple(n, a -> b)
checker: course_order.py
reference: accepted/by_queue.cpp  # the accepted solutions print different orders
checker_tests:
  - {test: "1", output: "YES\n3 2 1 4\n", expect: accepted}
  - {test: "1", output: "YES\n1 2 3 4\n", expect: wrong_answer}
  - {test: "1", output: "YES\n3 1 1 4\n", expect: wrong_answer}
  - {test: "1", output: "NO\n", expect: wrong_answer}
tests:
  - auto
  # A large random graph nearly always has a cycle.
  - where: n == 20000 and m == 50000 and acyclic(n, a -> b)
    name: possible
    count: 2
  - generator: course_chain.py 20000 0
    name: chain
  - generator: course_chain.py 20000 1
    name: ring
