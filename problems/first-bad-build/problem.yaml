# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: First Bad Build
  zh: 第一个坏版本
time_limit: 1s
memory_limit: 256MB
interactor: first_bad_build.cpp
input: |  # what the interactor reads; the solution is told only n
  n k
constraints: |
  1 <= k <= n <= 10^9
