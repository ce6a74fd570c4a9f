# yaml-language-server: $schema=../../schemas/problem.json
title: Total
time_limit: 2s
memory_limit: 256MB
# Secret, but for the header. To drop a language, delete its files here and in attachments/.
grader: [graders/grader.c, graders/grader.cpp, graders/grader.java, graders/grader.py, graders/total.h]
input: |  # what the grader reads
  n
  a[n]
constraints: |
  1 <= n <= 10^4
  -10^9 <= a <= 10^9
