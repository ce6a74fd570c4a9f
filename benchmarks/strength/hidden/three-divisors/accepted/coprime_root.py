from math import gcd, isqrt, prod

small = {p for p in range(2, 1001) if all(p % d for d in range(2, p))}
product = prod(small)
input()
for x in map(int, input().split()):
    root = isqrt(x)
    print("YES" if root * root == x and (root in small or (root > 1000 and gcd(root, product) == 1)) else "NO")
