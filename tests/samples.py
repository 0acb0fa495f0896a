"""Inputs that several tests share."""

import math
import random

CORNERS_5 = ["#....", ".....", ".....", ".....", "....#"]


def random_words(count, length, letters, seed=0):
    chance = random.Random(seed)
    return sorted({"".join(chance.choices(letters, k=length)) for _ in range(count)})


def endless_fill(client):
    """A request that searches until it is stopped: too many words to refute, too few to fill."""
    client.create_list("noise", "\n".join(random_words(20_000, 12, "ABCD")).encode())
    return {"kind": "fill", "grid": ["." * 12] * 12, "wordlists": ["noise"], "time_limit": 200}


def long_count(client):
    """An enumeration that needs many children, and its count: three words that never cross."""
    words = random_words(130, 9, "ABC")
    client.create_list("few", "\n".join(words).encode())
    request = {"kind": "enumerate", "grid": "\n#########\n".join(["." * 9] * 3)}
    return request | {"wordlists": ["few"]}, math.perm(len(words), 3)


def largest_draft(scale=1):
    """Just under the limits on a body's bytes and values."""
    words = random_words(int(49_000 * scale), 12, "ABCDEFGH")
    return {"content": {"words": [{"word": word, "clue": word * 5} for word in words]}}
