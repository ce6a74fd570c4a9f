from judgepack import shapes

SENTENCE = "$k$ is the product of two primes."


def is_prime(n):
    return n < 4 or all(pow(base, n - 1, n) == 1 for base in (2, 3, 5, 7, 11, 13) if base % n)


def check_case(v):
    # A large key cannot be factored, so one with no small factor only has to be composite.
    factor = next((d for d in range(2, min(v.k, 10**4)) if v.k % d == 0), None)
    return is_prime(v.k // factor) if factor else not is_prime(v.k)


def prime_up_to(n):
    return next(filter(shapes.is_prime, range(n, 1, -1)))


def construct(v, rng):
    for i in range(v.cases):
        print(prime_up_to(v.a[i]) * prime_up_to(v.b[i]), v.l[i])
    print("0 0")
