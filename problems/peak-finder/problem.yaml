# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Peak Finder
  zh: 寻找山顶
time_limit: 1s
memory_limit: 256MB
grader: [graders/grader.cpp, graders/grader.py, graders/peak.h]
input: |
  n p
constraints: |
  1 <= p <= n <= 10^9
subtasks:
  - {name: short, points: 30, constraints: n <= 60}
  - {name: full, points: 70}
solutions:
  walk.py: {score: 30}
