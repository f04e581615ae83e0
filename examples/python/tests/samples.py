"""Made-up data whose true errors are known."""

import numpy as np


def coin_flips(size, features=15, seed=0):
    """No model errs on less than half."""
    random = np.random.default_rng(seed)
    return random.standard_normal((size, features)), random.integers(2, size=size)


def separable(size, seed=0, ones=0.5, distance=4.0):
    random = np.random.default_rng(seed)
    y = random.binomial(1, ones, size)
    return random.standard_normal((size, 6)) + np.outer(y, np.eye(6)[0] * distance), y


def reviews(size, seed=0):
    """Distinct texts, whose first word is their label."""
    random = np.random.default_rng(seed)
    y = random.choice(["liked", "hated"], size)
    return [
        f"{label} {label} film{a} actor{b}"
        for label, (a, b) in zip(y, random.integers(10**6, size=(size, 2)), strict=True)
    ], y
