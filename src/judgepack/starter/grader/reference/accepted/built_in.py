def total(n, a):
    return sum(a)
