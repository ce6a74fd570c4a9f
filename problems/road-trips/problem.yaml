# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Road Trips
  zh: 公路旅行
time_limit: 1s
memory_limit: 256MB
input: |
  n
  repeat n - 1:
    u v w
constraints: |
  2 <= n <= 5*10^4
  1 <= u, v <= n
  1 <= w <= 1000
  tree(n, u, v)
subtasks:
  - name: small
    points: 30
    constraints: n <= 500
  - name: line
    points: 25
    constraints: path(n, u, v)
  - name: full
    points: 45
    depends: [small, line]
solutions:
  partially_accepted/from_every_town.cpp:
    score: 30
    subtasks: {small: accepted, line: time_limit_exceeded}
  partially_accepted/along_the_line.py:
    score: 25
    subtasks: {small: wrong_answer, line: accepted}
tests:
  - auto
  - where: n == 500 and w == 1000  # the largest answer of the first subtask
    shape: path
    name: small-heavy
