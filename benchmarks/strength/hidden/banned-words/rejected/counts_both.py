# Overlapping words can share a star.
s = input()
print(sum(s.count(word) for word in ("spam", "ampere")))
