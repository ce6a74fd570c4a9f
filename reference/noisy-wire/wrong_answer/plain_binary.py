task, given = input().split()
print(f"{int(given):014b}" if task == "send" else int(given, 2) % 1024)
