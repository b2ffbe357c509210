"""x"""


def selftest() -> int:
    return 1
