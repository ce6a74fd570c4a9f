import re


def check(v, output, answer):
    if output.pass_number == 1:
        word = output.word()
        output.require(re.fullmatch("[a-z]{1,7}", word), "the word must have 1 to 7 small letters")
        output.next_pass(f"decode {word}")
    decoded = output.int()
    output.require(decoded == v.x, f"the number was {v.x}, not {decoded}")
