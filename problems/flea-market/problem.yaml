# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Flea Market
  zh: 跳蚤市场
time_limit: 1s
memory_limit: 256MB
input: |
  q
  repeat q:
    op x
constraints: |
  1 <= q <= 10^4
  op in (1, 2)
  1 <= x <= 10^9
validators: [on_sale.py]
constructor: on_sale.py  # A random price is almost never on sale.
