def length(v, stream):
    tour = [house - 1 for house in stream.ints(v.n, 1, v.n)]
    stream.require(len(set(tour)) == v.n, "a house is visited twice")
    return sum(abs(v.x[tour[i]] - v.x[tour[i - 1]]) + abs(v.y[tour[i]] - v.y[tour[i - 1]]) for i in range(v.n))


def check(v, output, answer):
    output.minimize(length(v, output), length(v, answer), steps=25)  # A test is worth 25 points.
