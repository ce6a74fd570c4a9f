# On a mismatch, starts again from that letter.
n, s = int(input()), input()
period = 1
for i in range(1, n):
    if s[i] != s[i - period]:
        period = i if s[i] == s[0] else i + 1
print(period)
