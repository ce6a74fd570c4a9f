def total(n: int, a: list[int]) -> int:
    return 0
