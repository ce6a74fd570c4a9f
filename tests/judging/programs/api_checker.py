"""The rules of testlib_checker.cpp, with judgepack's readers."""


def divisor(stream, n):
    d = stream.int(2, n)
    stream.require(n % d == 0, f"{d} is no divisor")
    return d


def check(v, output, answer):
    print("noise that must not reach a judge who reads stdout")
    jury, got = divisor(answer, v.n), divisor(output, v.n)
    if got < jury:
        output.beats_jury(f"{got} < {jury}")
    if got > jury:
        output.partial(0.5, "not the least")
