"""Jobs for the runner's tests. A worker imports them, so they are in a module of their own."""

import os
import time
from itertools import count

from core.progress import report


def count_to(limit):
    yield from range(limit)
    return "counted"


def count_for_ever():
    for number in count():
        time.sleep(0.001)
        yield number


def report_for_ever():
    while True:
        report(0.5, "Waiting")
        time.sleep(0.001)


def ignore_stop():
    yield os.getpid()
    time.sleep(600)


def chatter():
    print("a stray line", flush=True)
    return "heard"
