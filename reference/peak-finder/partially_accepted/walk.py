def find_peak(n, height):
    return max(range(1, n + 1), key=height)
