"""The process that makes a stranger's file system calls for it, so that what it may not read seems not to exist.

Landlock refuses to open a file, but only after the kernel has looked it up, and it does not govern `stat` at all.
So seccomp hands each call that takes a path to the broker, which copies the path, follows it through what the program
may see, and makes the call itself. Start reading at server.py.
"""
