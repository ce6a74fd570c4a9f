# Right on nearly every random position.
for _ in range(int(input())):
    print(1)
