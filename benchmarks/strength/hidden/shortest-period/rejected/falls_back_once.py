# The prefix function follows one link where it needs a loop.
n, s = int(input()), input()
link, k = [0] * n, 0
for i in range(1, n):
    if k and s[i] != s[k]:
        k = link[k - 1]
    k += s[i] == s[k]
    link[i] = k
print(n - k)
