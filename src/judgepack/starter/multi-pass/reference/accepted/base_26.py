from string import ascii_lowercase as letters

task, given = input().split()
if task == "encode":
    print("".join(letters[int(given) // 26**place % 26] for place in range(7)))
else:
    print(sum(letters.index(letter) * 26**place for place, letter in enumerate(given)))
