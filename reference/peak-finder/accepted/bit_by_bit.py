def find_peak(n, height):
    peak = 1
    for bit in reversed(range(30)):
        stone = peak + 2**bit
        if stone <= n and height(stone - 1) < height(stone):
            peak = stone
    return peak
