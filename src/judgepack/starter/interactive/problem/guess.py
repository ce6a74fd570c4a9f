def interact(v, solution):
    solution.send(v.n)
    for _ in range(10):
        guess = solution.int(1, v.n)
        if guess == v.x:
            solution.send("right")
            return
        solution.send("higher" if guess < v.x else "lower")
    solution.wrong("more than 10 guesses")
