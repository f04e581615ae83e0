"""What certify takes."""

from __future__ import annotations

import os
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.typing import ArrayLike

File = str | os.PathLike[str]


@dataclass(frozen=True)
class Task:
    """A trained model and its training data. Tasks must not share samples.

    `model` is a fitted scikit-learn classifier or an Expansion, with the points X, the labels y and test=(X,
    y). Or it is the path of a LIBSVM or LIBLINEAR model, with paths for X and test. `cost` is the C of
    training, for a model that does not hold it.

    >>> import kernbound as kb
    >>> from sklearn.svm import SVC
    >>> sets = [([[0], [2]], [0, 1]), ([[5], [7], [8]], [0, 1, 1])]
    >>> table = kb.certify([Task(SVC(gamma=1).fit(X, y), X, y) for X, y in sets])
    >>> [task.samples for task in table.tasks]
    [2, 3]
    """

    model: Any
    X: Any
    y: ArrayLike | None = None
    _: KW_ONLY
    test: tuple[Any, ArrayLike] | File | None = None
    cost: float | None = None


@dataclass(frozen=True)
class Expansion:
    """f(x) = sum of coefficients[j] K(support_vectors[j], x) + bias, which is above 0 for the label +1.

    The kernel is "linear", "poly" or "rbf", with scikit-learn's parameters. With no support vectors, X is the
    Gram matrix, and there is a coefficient for each training point.

    >>> import kernbound as kb
    >>> model = Expansion([2.0], 1.0, support_vectors=[[1, 0]], kernel="linear")
    >>> kb.decision_values(model, [[3, 4]]).tolist()
    [7.0]
    """

    coefficients: ArrayLike
    bias: float = 0.0
    _: KW_ONLY
    support_vectors: Any = None
    kernel: str | None = None
    gamma: float | None = None
    degree: int = 3
    coef0: float = 0.0


@dataclass(frozen=True)
class Scores:
    """A task from any framework's training scores, which are above 0 for the label 1 or True.

    For raw decision values f(x), give weight_norm (without the bias), bias and kernel_bound (on K(x, x)
    everywhere). Or give normalised=True, if each is f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)) already.
    `scores` and `test` may be paths of tables instead.

    >>> import kernbound as kb
    >>> task = Scores([2.5, 1.5, -1.0, 0.5], [1, 1, 0, 0], weight_norm=3, bias=0, kernel_bound=1)
    >>> kb.certify(task).tasks[0].train_errors
    1
    """

    scores: ArrayLike | File
    y: ArrayLike | None = None
    _: KW_ONLY
    test: tuple[ArrayLike, ArrayLike] | File | None = None
    normalised: bool = False
    weight_norm: float | None = None
    bias: float | None = None
    kernel_bound: float | None = None
    label_column: str | None = None
    score_column: str | None = None
