# The jury's grader. Contestants get the one in attachments/.
import os

n = int(input())
a = list(map(int, input().split()))
os.close(0)

from total import total  # noqa: E402  The solution's code starts to run here, so the input is closed first.

print(total(n, a))
