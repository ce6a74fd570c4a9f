def find_peak(n, height):
    return n if height(1) < height(n) else 1
