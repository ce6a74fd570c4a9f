s = input()
print(s.count("spam") + s.count("ampere") - s.count("spampere"))
