def has_pair(v, stream):
    i = stream.int(-1, v.n)
    if i == -1:
        return False
    j = stream.int(1, v.n)
    stream.require(i >= 1 and i != j and v.a[i - 1] + v.a[j - 1] == v.x, "these are not two gifts that cost x")
    return True


def check(v, output, answer):
    exists, found = has_pair(v, answer), has_pair(v, output)
    if found and not exists:
        output.beats_jury("the jury found no pair")
    output.require(found == exists, "there is a pair")
