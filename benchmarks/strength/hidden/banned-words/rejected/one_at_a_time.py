# Copies the text for every star.
s = input()
for word, starred in ("spam", "spa*"), ("ampere", "amper*"):
    while word in s:
        s = s.replace(word, starred, 1)
print(s.count("*"))
