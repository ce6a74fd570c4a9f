# The loop stops where the longer word no longer fits.
s = input()
i = stars = 0
while i <= len(s) - 6:
    length = 4 if s.startswith("spam", i) else 6 if s.startswith("ampere", i) else 1
    stars += length > 1
    i += length
print(stars)
