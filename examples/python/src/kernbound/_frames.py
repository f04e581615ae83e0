"""Frames and arrays as the library's tables. A column is converted only if the library asks for it."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays as arrays
from . import _core


def is_frame(value: Any) -> bool:
    """Of pandas, polars or Arrow, a NumPy array with named fields, or a dict of columns."""
    has_fields = isinstance(value, np.ndarray) and value.dtype.names is not None
    return has_fields or isinstance(value, Mapping) or hasattr(value, "columns")


def _text(value: Any) -> str:
    """Equal numbers get one text, whatever their types."""
    if isinstance(value, Integral | np.bool_):
        return str(int(value))
    if isinstance(value, Real):
        return str(int(number)) if (number := float(value)).is_integer() else repr(number)
    return str(value).encode(errors="backslashreplace").decode()


def _is_missing(value: Any) -> bool:
    return arrays.is_missing(value) or value is np.ma.masked or bool(value != value)


def _words(name: str, values: list[Any]) -> _core.Column:
    try:
        codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
    except TypeError:
        raise ValueError(f"{name} must be numbers or words, one for each sample") from None
    texts = ["" if _is_missing(value) else _text(value) for value in codes]
    if len(set(filter(None, texts))) < sum(map(bool, texts)):
        raise ValueError(f"{name} has different values that are written alike, such as 1 and '1'")
    return _core.Column(texts, np.fromiter(map(codes.__getitem__, values), np.int64, len(values)))


def _one_for_each(name: str, values: Any) -> NDArray[Any]:
    # A list may mix numbers with words, or have one very long word.
    array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"{name}: the shape is {array.shape}, but there must be one value for each sample. For "
            "probabilities or one-hot rows, give the labels instead"
        )
    if np.ma.is_masked(values):
        array = np.where(values.mask, np.array(None), array)
    return array.ravel()


def _column(name: str, values: Any) -> _core.Column:
    array = _one_for_each(name, values)
    is_exact = array.dtype.kind in "iu" and -(2**53) < int(array.min()) <= int(array.max()) < 2**53
    if is_exact or array.dtype.kind in "bf":
        return _core.Column(arrays.floats(array))
    if array.dtype.kind == "M":  # in the shortest unit, as two columns may have different ones
        array = np.where(np.isnat(array), "", np.datetime_as_string(array, unit="auto"))
    return _words(name, array.tolist())


def check_order(columns: Mapping[Any, Any]) -> None:
    """Rows go by position. An index that only counts says nothing, unless the other is a shuffle of it."""
    indexed = [(name, each.index) for name, each in columns.items() if hasattr(each, "iloc")]
    for at, (name, index) in enumerate(indexed):
        for other_name, other in indexed[:at]:
            counts = any(np.array_equal(each, np.arange(len(each))) for each in (index, other))
            if not index.equals(other) and (not counts or set(index) == set(other)):
                raise ValueError(
                    f"{other_name} and {name} have different indexes, so their rows may not match. Align "
                    "them with reindex_like, or give their values with to_numpy"
                )


def _table(name: str, headings: Sequence[Any], values_of: Callable[[int], Any], rows: int) -> _core.Frame:
    texts = [_text(each) for each in headings]

    def first_word(column: int) -> str:
        for each in values_of(column):
            value = each.as_py() if hasattr(each, "as_py") else each
            if isinstance(value, str):
                if value:
                    return _text(value)
            elif not arrays.is_missing(value):
                break
        return ""

    return _core.Frame(name, texts, rows, lambda at: _column(texts[at], values_of(at)), first_word)


def of_columns(columns: Mapping[Any, Any], name: str = "the arrays") -> _core.Frame:
    sizes = {key: arrays.size(each) for key, each in columns.items()}
    if len(set(sizes.values())) != 1:
        raise ValueError(f"the columns must all have one length, but have {sizes}")
    values = list(columns.values())
    return _table(name, list(columns), values.__getitem__, len(values[0]))


def of_series(columns: Mapping[Any, Any], name: str = "the arrays") -> _core.Frame:
    """of_columns, for those that come straight from the user."""
    table = of_columns(columns, name)
    check_order(columns)
    return table


def _of_pandas(frame: Any) -> _core.Frame:
    """The index comes first, unless it has no name and only counts."""
    index = frame.index
    counts = index.names == [None] and index.dtype.kind in "iu"
    levels = [at for at, name in enumerate(index.names) if not counts and name not in frame.columns]

    def values_of(at: int) -> Any:
        return index.get_level_values(levels[at]) if at < len(levels) else frame.iloc[:, at - len(levels)]

    names = ["" if index.names[at] is None else index.names[at] for at in levels]
    return _table("the frame", [*names, *frame.columns], values_of, len(frame))


def of_frame(frame: Any) -> _core.Frame:
    if hasattr(frame, "iloc"):
        return _of_pandas(frame)
    if isinstance(frame, Mapping):
        return of_series(frame, "the frame")
    if not hasattr(frame, "__len__"):
        raise ValueError("the frame is lazy: collect it first")
    has_fields = isinstance(frame, np.ndarray)
    names = list(frame.dtype.names if has_fields else getattr(frame, "column_names", frame.columns))
    return _table("the frame", names, lambda at: frame[names[at]], len(frame))
