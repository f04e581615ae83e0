"""The certificates that need only counts, and the citations."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._inputs import named
from ._reports import Report


def test_set_bound(
    errors: int, samples: int, *, delta: float | None = None, log_delta: float | None = None
) -> float:
    """Clopper and Pearson's bound on the true error, from points that played no part in training or tuning.

    >>> round(test_set_bound(192, 600, delta=0.025), 5)
    0.35898
    """
    given = named(errors=errors, samples=samples, delta=delta, log_delta=log_delta)
    return float(Report(_core.holdout(given)).risk)


test_set_bound.__test__ = False  # type: ignore[attr-defined]  # or pytest would collect it from users' imports


def required_test_size(
    *, error_rate: float, epsilon: float, delta: float | None = None, log_delta: float | None = None
) -> int:
    """How many test points it takes for that error rate to show a true error of at most error_rate + epsilon.

    >>> required_test_size(error_rate=0.05, epsilon=0.02)
    461
    """
    given = named(error_rate=error_rate, epsilon=epsilon, delta=delta, log_delta=log_delta)
    return int(Report(_core.test_size(given)).samples)


def compression_bound(
    kept: ArrayLike,
    samples: ArrayLike,
    *,
    delta: float | None = None,
    log_delta: float | None = None,
    choices: int = 1,
    sharing: str | None = None,
) -> float:
    """For a learner that gives the same model from `kept` of each task's rows, and gets the rest right.

    >>> round(compression_bound([47, 70, 85, 71, 75], 240, choices=5), 4)
    0.3419
    """
    both = np.broadcast_arrays(kept, samples)
    if both[0].ndim > 1:
        raise ValueError(f"kept and samples have the shape {both[0].shape}, but must be one for each task")
    counts = {"kept": both[0].ravel().tolist(), "samples": both[1].ravel().tolist()}
    given = named(**counts, choices=choices, sharing=sharing, delta=delta, log_delta=log_delta)
    return float(Report(_core.compression(given)).risk)


def next_task_bound(
    rates: ArrayLike | os.PathLike[str],
    *,
    kernels: int = 1,
    delta: float | None = None,
    log_delta: float | None = None,
) -> float:
    """The bound on the expected error on a new task, from the tasks' test error rates or a file of them.

    >>> round(next_task_bound([0.0] * 20), 4)
    0.2178
    """
    given: Any = rates
    if not isinstance(rates, str | os.PathLike):
        given = np.array(rates, dtype=np.float64)
        if given.shape[1:] not in ((), (1,)):
            raise ValueError(
                f"the rates have the shape {given.shape}, but must be one for each task. "
                "Repeats of a task are not new tasks: average them"
            )
        given = given.ravel()
    settings = named(kernels=kernels, delta=delta, log_delta=log_delta)
    return float(Report(_core.next_task(given, settings)).risk)


def cite(name: str | None = None) -> str:
    """BibTeX for a bound or a certificate's row, or with no name for everything.

    >>> cite("multitask").splitlines()[0]
    '@inproceedings{pentina2015,'
    """
    return _core.cite(name)
