"""From NumPy, SciPy and pandas to what the library takes. Nothing of the caller's is changed."""

import os
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._questions import Floats

Integers = NDArray[np.int64]


def is_file(value: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(value, str | os.PathLike)


def is_sparse(X: object) -> bool:
    return hasattr(X, "tocsr")


def size(X: Any) -> int:
    return int(X.shape[0]) if hasattr(X, "shape") else len(X)


def floats(values: Any) -> Floats:
    return np.ascontiguousarray(values, dtype=np.float64).ravel()


def integers(values: Any) -> Integers:
    return np.ascontiguousarray(values, dtype=np.int64).ravel()


def dense(X: Any, *, keep_single: bool = False) -> NDArray[Any]:
    """Not a copy, if X holds doubles already."""
    array = np.asarray(X.toarray() if is_sparse(X) else X)
    if array.ndim != 2:
        raise ValueError(f"the points have the shape {array.shape}, but must be a matrix with a row for each")
    single = keep_single and array.dtype == np.float32
    return np.require(array, np.float32 if single else np.float64, "A")


def points(name: str, X: Any, *, sparse: bool) -> _core.Points:
    if not sparse:
        return _core.Points.dense(name, dense(X, keep_single=True))
    import scipy.sparse

    rows = scipy.sparse.csr_matrix(X if is_sparse(X) else dense(X))
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    if not np.isfinite(rows.data).all():
        raise ValueError(f"{name} has a value that is NaN or infinite")
    return _core.Points.sparse(name, floats(rows.data), integers(rows.indices), integers(rows.indptr))


def labels_of(y: Any, rows: int) -> list[Any]:
    if y is None:
        raise ValueError("the labels y are missing")
    labels = np.asarray(y)
    if labels.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"the labels have the shape {labels.shape}, but must be one for each of {rows} rows")
    return list(labels.ravel().tolist())


def positions(labels: list[Any], classes: list[Any]) -> Integers:
    """Each label's position among the classes, or -1."""
    known = {label: position for position, label in enumerate(classes)}
    return integers([known.get(label, -1) for label in labels])


def signs(y: Any, rows: int) -> Floats:
    labels = labels_of(y, rows)
    if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
        raise ValueError(
            "labels must be 1 or True for positive scores, and one of -1, 0 or False for the others"
        )
    return floats([1 if label == 1 else -1 for label in labels])


def take(X: Any, rows: Integers) -> Any:
    """A copy of those rows, of the same kind as X."""
    if hasattr(X, "iloc"):
        return X.iloc[rows].copy()
    if is_sparse(X):
        return X.tocsr()[rows]
    return X[rows] if hasattr(X, "shape") else np.asarray(X)[rows]


def comparable(sets: dict[str, Any]) -> list[_core.Points]:
    """For the check of shared samples. Rows that are not all finite numbers are numbered instead."""
    try:
        sparse = any(map(is_sparse, sets.values()))
        return [points(name, X, sparse=sparse) for name, X in sets.items()]
    except (TypeError, ValueError):
        seen: dict[str, int] = {}
        rows = {
            name: np.asarray(X.toarray() if is_sparse(X) else X, dtype=object).tolist()
            for name, X in sets.items()
        }
        numbers = {
            name: [seen.setdefault(repr(row), len(seen) + 1) for row in each] for name, each in rows.items()
        }
        return [points(name, floats(each)[:, None], sparse=False) for name, each in numbers.items()]


def safe_from(estimator: Any, X: Any) -> Any:
    """X, or a copy of it if the estimator was told that it may write to its input."""
    parameters = estimator.get_params() if hasattr(estimator, "get_params") else {}
    writes = any(name.split("__")[-1] == "copy" and value is False for name, value in parameters.items())
    return X.copy() if writes and hasattr(X, "copy") else X
