"""Checks a refusal by its code and what it quotes, so that its words may change."""

import contextlib

import pytest


@contextlib.contextmanager
def refused(code, *quoted):
    """`code` is the C++ library's, or None where the Python package refuses by itself."""
    with pytest.raises(ValueError) as caught:
        yield
    assert getattr(caught.value, "code", None) == code
    assert all(each in str(caught.value) for each in quoted), caught.value
