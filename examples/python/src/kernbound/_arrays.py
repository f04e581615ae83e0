"""From NumPy, SciPy and frames to what the library takes. Nothing of the caller's is changed."""

import os
from collections.abc import Mapping
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._inputs import refuse

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


def is_file(value: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(value, str | os.PathLike)


def is_sparse(X: object) -> bool:
    return hasattr(X, "tocsr")


def is_missing(value: Any) -> bool:
    return (
        value is None
        or type(value).__name__ in ("NAType", "NaTType")
        or (isinstance(value, float | np.floating) and value != value)
    )


def size(X: Any, *, least: int = 1) -> int:
    shape = getattr(X, "shape", None)
    is_sized = shape != () and (shape or hasattr(X, "__len__"))
    if not is_sized or isinstance(X, str | bytes | Mapping | set | type):
        raise refuse("what is given as samples or labels", X, "an array, a frame or a list")
    if (found := int(shape[0]) if shape else len(X)) < least:
        raise ValueError("there are no samples")
    return found


def as_array(values: Any, name: str, *, keep_single: bool = False) -> NDArray[Any]:
    """Not a copy, if it holds doubles already."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufOUS":
            single = keep_single and array.dtype == np.float32
            return np.require(array, np.float32 if single else np.float64, "A")
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be real numbers, in rows of one length")


def floats(values: Any, name: str = "the values") -> Floats:
    return np.ascontiguousarray(as_array(values, name)).ravel()


def integers(values: Any) -> Integers:
    return np.ascontiguousarray(values, dtype=np.int64).ravel()


def dense(X: Any, *, keep_single: bool = False) -> NDArray[Any]:
    array = as_array(X.toarray() if is_sparse(X) else X, "the points", keep_single=keep_single)
    if array.ndim != 2:
        raise ValueError(f"the points have the shape {array.shape}, but must be a matrix with a row for each")
    return array


def compressed(X: Any) -> Any:
    """SciPy's rows, in order and checked."""
    import scipy.sparse

    rows = scipy.sparse.csr_matrix(X if is_sparse(X) else dense(X))
    rows.check_format(full_check=True)
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    return rows


def points(name: str, X: Any, *, sparse: bool) -> _core.Points:
    if not sparse:
        return _core.Points.dense(name, dense(X, keep_single=True))
    rows = compressed(X)
    if not np.isfinite(rows.data).all():
        raise ValueError(f"{name} has a value that is NaN or infinite")
    return _core.Points.sparse(name, floats(rows.data), integers(rows.indices), integers(rows.indptr))


def _column(values: Any, rows: int, name: str) -> NDArray[Any]:
    if values is None:
        raise ValueError(f"{name} are missing")
    if np.ma.is_masked(values):
        raise ValueError(
            f"{name}: a value is masked, and so missing. To drop it could hide errors: fill it in"
        )
    # A list may mix numbers with words, or have one very long word.
    array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    if array.shape not in ((rows,), (rows, 1)):
        wide = array.ndim == 2 and len(array) == rows
        raise ValueError(
            f"{name}: the shape is {array.shape}, but there must be one for each of {rows} samples"
            + (". For probabilities or one-hot rows, give the labels instead" if wide else "")
        )
    return array.ravel()


def labels_of(y: Any, rows: int, name: str = "the labels y") -> list[Any]:
    return [each.item() if isinstance(each, np.generic) else each for each in _column(y, rows, name).tolist()]


def reals(values: Any, rows: int, name: str) -> Floats:
    return floats(_column(values, rows, name), name)


def numbered(values: Any, rows: int, name: str) -> tuple[list[Any], Integers]:
    """The different values, in order if they have one, and the position of each among them."""
    array = _column(values, rows, name)
    if array.dtype.kind in "biufU":
        unique, found = np.unique(array, return_inverse=True)
        distinct = unique.tolist()
    else:
        every = labels_of(array, rows, name)
        try:
            distinct = list(dict.fromkeys(every))
        except TypeError:
            raise ValueError(f"{name} must be numbers or words, one for each sample") from None
        if any(all(isinstance(each, kind) for each in distinct) for kind in (str, (int, float))):
            distinct.sort()
        found = positions(every, distinct)
    if any(map(is_missing, distinct)):
        raise ValueError(f"{name} has a missing value. To drop such samples could hide errors: fill it in")
    return distinct, integers(found)


def numbered_tasks(tasks: Any, rows: int) -> tuple[list[Any], Integers]:
    return (["all"], np.zeros(rows, np.int64)) if tasks is None else numbered(tasks, rows, "tasks")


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
    """A copy of those rows, of the same kind as X. A list of numbers becomes an array."""
    if hasattr(X, "iloc"):
        return X.iloc[rows].copy()
    if is_sparse(X):
        return X.tocsr()[rows]
    if hasattr(X, "shape"):
        return X[rows]
    taken = [X[row] for row in rows.tolist()]
    first = X[0][0] if isinstance(X[0], list | tuple | np.ndarray) and len(X[0]) else X[0]
    if isinstance(first, int | float | np.number) or (
        isinstance(first, str) and all(len(str(each)) <= 64 for each in taken)
    ):
        try:
            array = np.asarray(taken)
            return array if array.dtype.kind in "biuf" or isinstance(X[0], str) else taken
        except ValueError:  # of several lengths
            pass
    return taken


def column_names(X: Any) -> list[Any] | None:
    return list(X.columns) if hasattr(X, "columns") else None


def in_order(X: Any, names: list[Any] | None) -> Any:
    """A frame that has those columns in another order, in this one."""
    own = column_names(X)
    permuted = names and own and own != names and len(own) == len(set(own)) and set(own) == set(names)
    return X[names] if permuted else X


def safe_from(estimator: Any, X: Any) -> Any:
    """X, or a copy of it if the estimator was told that it may write to its input."""
    parameters = estimator.get_params() if hasattr(estimator, "get_params") else {}
    writes = any(
        name.split("__")[-1] in ("copy", "copy_X", "copy_x") and value is False
        for name, value in parameters.items()
    )
    return X.copy() if writes and hasattr(X, "copy") else X
