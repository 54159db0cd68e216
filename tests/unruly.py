"""Learners that misbehave on purpose. They live here so that a worker process can import them."""

import os
import time

from core.learners import learner_named


class Unruly:
    """k-NN, except that k=2 raises, k=4 ends its process, and k=6 never finishes."""

    uses_classes = True

    def is_random(self, settings):
        return False

    def fit(self, rows, settings):
        if settings.k == 2:
            raise ZeroDivisionError("on purpose")
        if settings.k == 4:
            os._exit(1)
        if settings.k == 6:
            time.sleep(600)
        return learner_named("knn").fit(rows, settings)


def parse_unruly(text):
    return Unruly(), learner_named("knn").settings(k=int(text.split()[-1]))
