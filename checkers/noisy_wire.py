import random
import re

BITS = 14


def check(v, output, answer):
    if output.pass_number == 1:
        sent = output.word()
        output.require(re.fullmatch("[01]" * BITS, sent), f"expected {BITS} characters, each 0 or 1")
        # One choice in 15 flips nothing. The seed makes every judging of a solution alike.
        flipped = int(random.Random(f"{v.x} {sent}").random() * (BITS + 1))
        arrived = "".join("10"[int(bit)] if place == flipped else bit for place, bit in enumerate(sent))
        output.next_pass(f"receive {arrived}")
    received = output.int()
    output.require(received == v.x, f"{v.x} was sent, not {received}")
