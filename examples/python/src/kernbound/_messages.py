"""Warnings and progress, kept short."""

import contextlib
import inspect
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Any

Progress = Callable[[float], object] | None


def warn(text: str) -> None:
    """At the line of the caller's code."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and (
        frame.f_globals.get("__package__") == __package__ or frame.f_code.co_filename == "<string>"
    ):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, stacklevel=level)


@contextlib.contextmanager
def once_each(*, shown: bool = True) -> Iterator[None]:
    """Gives each kind of a learner's warnings once, with a count, or not at all."""
    kinds: dict[Any, list[Any]] = {}

    def count(message: Any, category: Any, filename: str, line: int, *_: Any) -> None:
        kinds.setdefault((category, filename, line), [message, 0])[1] += 1

    with warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = count  # type: ignore[assignment]
        yield
    for (category, filename, line), (message, times) in kinds.items() if shown else ():
        if times > 1:
            message.args = (f"{message} ({times} times)",)
        warnings.warn_explicit(message, category, filename, line)


@contextlib.contextmanager
def fitting(what: str, total: int, progress: Progress) -> Iterator[Callable[[int], None]]:
    """Yields what to call before each fit. Without `progress`, work that is long says so on stderr."""
    done, ended = [0], threading.Event()

    def announce() -> None:
        wait = 3
        while not ended.wait(wait):
            print(f"kernbound: {what}, {done[0] + 1} of {total}", file=sys.stderr, flush=True)
            wait = 30

    def begin(index: int) -> None:
        done[0] = index
        if progress:
            progress(index / total)

    if progress is None:
        threading.Thread(target=announce, daemon=True).start()
    try:
        yield begin
    finally:
        ended.set()
