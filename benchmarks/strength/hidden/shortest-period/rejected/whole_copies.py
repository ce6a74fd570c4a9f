# Allows only complete copies.
input()
s = input()
print((s + s).find(s, 1))
