"""A build's second stage: answers, verdicts, and every check that runs a program."""
