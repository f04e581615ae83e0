"""Checks, on what an estimator shows, that it did not see its test set and that tasks share no rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from . import _arrays as arrays
from . import _core
from ._estimators import Reading, is_svm, kind
from ._tasks import Task

ROW_COUNTS = ("n_samples_", "n_samples_fit_", "_n_samples", "n_samples_seen_")


def _training_sizes(part: Any, meaning: str, seen: set[int]) -> Iterator[tuple[int, str]]:
    """The sizes that an estimator and those inside it show.

    Each means "rows", or perhaps a sum of "weights", or perhaps "other" data: a frozen step may have been
    fitted elsewhere, and a class that is not scikit-learn's may resample.
    """
    if isinstance(part, list | tuple):
        for each in part:
            yield from _training_sizes(each, meaning, seen)
    elif id(part) not in seen and (hasattr(part, "get_params") or kind(part) == "_CalibratedClassifier"):
        seen.add(id(part))
        shown = getattr(part, "__dict__", {})
        sizes = [
            *shown.get("shape_fit_", ())[:1],
            *(np.max(shown[name]) for name in ROW_COUNTS if name in shown),
        ]
        weighted = kind(part) == "StandardScaler" and meaning == "rows"
        yield from ((round(float(size)), "weights" if weighted else meaning) for size in sizes)
        elsewhere = not kind(part) or (kind(part) == "FrozenEstimator" and not hasattr(part, "predict"))
        yield from _training_sizes(list(shown.values()), "other" if elsewhere else meaning, seen)


def _fitted_on_more(task: Task, reading: Reading, test: Any) -> list[str]:
    rows, tested = arrays.size(task.X), arrays.size(test)
    sizes = set(_training_sizes(task.model, "rows", set()))
    matches = (rows, "rows") in sizes
    doubts = []
    for size, meaning in sorted(sizes):
        finding = f"the model or a step of it was fitted on {size} rows, but X has {rows}"
        telling = meaning == "weights" and not matches and size in (tested, rows + tested)
        if size > rows and (meaning == "rows" or telling):
            raise ValueError(
                f"{finding}, so it may have been trained on test rows. Split the data before fitting, "
                "and give the whole training set as X. If the test set is untouched, "
                "test_set_bound takes its errors"
            )
        if size > rows or (size == tested != rows and not matches):
            doubts.append(f"{finding}. Unless weights or other data explain that, it has seen the test set.")
    svm = reading.classifier
    # Two halves that were swapped have the right sizes. The library finds that only in a model that it reads.
    if rows == tested and reading.void and is_svm(svm) and svm.kernel in ("linear", "poly", "rbf", "sigmoid"):
        sets = {"the support vectors": svm.support_vectors_, "the test set": reading.transform(test)}
        doubts += _core.check_samples(arrays.comparable(sets)).warnings
    return doubts


def check_leaks(tasks: Sequence[Task], readings: Sequence[Reading]) -> _core.Remarks:
    """Raises ValueError, or returns warnings. Points are compared before each task's own steps."""
    sets: dict[str, Any] = {}
    doubts = _core.Remarks()
    for number, (task, reading) in enumerate(zip(tasks, readings, strict=True), 1):
        given = {f"task {number}": task.X}
        if task.test is not None:
            if not isinstance(task.test, tuple | list) or len(task.test) != 2:
                raise ValueError("test must be a pair (X, y)")
            given[f"test set {number}"] = task.test[0]
            for doubt in _fitted_on_more(task, reading, task.test[0]):
                doubts.warn("trained-on-test", doubt)
        if getattr(reading.classifier, "kernel", "") not in (None, "precomputed"):
            sets |= given
    if len(tasks) > 1 or readings[0].steps or readings[0].void:  # else the library's study compares them
        doubts.add(_core.check_samples(arrays.comparable(sets)))
    return doubts
