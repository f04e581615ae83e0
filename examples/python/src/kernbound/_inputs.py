"""Arguments by name, as the library reads them. It checks their ranges, and what may go together."""

import operator
from typing import Any

from . import _core


def _text(value: Any) -> str:
    """Exact for every int and float."""
    if isinstance(value, _core.KernelFamily):
        return value.name
    if isinstance(value, str | bool):
        return str(value)
    try:
        return str(operator.index(value))
    except TypeError:
        number = float(value)
    return str(int(number)) if number.is_integer() and abs(number) < 1e30 else repr(number)


def named(**values: Any) -> _core.NamedInputs:
    """What is None is left out. A list has a value for each task."""
    return _core.NamedInputs(
        {
            name: list(map(_text, value)) if isinstance(value, list) else [_text(value)]
            for name, value in values.items()
            if value is not None
        }
    )
