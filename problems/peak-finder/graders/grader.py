import os


def main():
    n, p = map(int, input().split())
    os.close(0)
    calls = 0

    def height(i):
        nonlocal calls
        calls += 1
        if not 1 <= i <= n or calls > 60:
            print("too many calls" if calls > 60 else "no such stone", flush=True)
            os._exit(0)
        # The two sides have other slopes, and each stone is a little off its line.
        slope = 1000 + ((7919 if i < p else 104729) * p + n) % 999983
        bump = (48271 * i + p) % 997
        return 2 * 10**15 + 1000003 * p - slope * abs(i - p) + bump

    # The solution's code starts to run here, so the input is closed first.
    from peak import find_peak

    print(find_peak(n, height))


main()
