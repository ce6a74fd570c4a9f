# Removes a word, which joins what was around it.
kept, stars = [], 0
for letter in input():
    kept.append(letter)
    for word in ("spam", "ampere"):
        if letter == word[-1] and "".join(kept[-len(word) :]) == word:
            del kept[-len(word) :]
            stars += 1
print(stars)
