"""From a fitted classifier's attributes, or an Expansion, to the library's models."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _core
from ._arrays import dense, floats, integers, is_sparse, points
from ._estimators import is_linear, is_svm, kind
from ._inputs import named, number, text, whole
from ._tasks import Expansion


@dataclass(frozen=True)
class Parts:
    """A model as LIBSVM holds it: with two classes, f is above 0 for the first."""

    classes: list[Any]
    weights: _core.Weights
    form: str = "c_svc"
    kernel: _core.Kernel | None = None  # None if it is precomputed
    vectors: Any = None  # or their positions among the training points, if it is precomputed
    sign: float = 1  # from f to the model's own decision values

    def native(self, sparse: bool) -> _core.Model:
        assert self.kernel is not None
        vectors = points("the model", self.vectors, sparse=sparse)
        return _core.Model.of(self.form, self.kernel, floats(range(len(self.classes))), vectors, self.weights)

    def precomputed(self) -> _core.PrecomputedModel:
        return _core.PrecomputedModel(integers(self.vectors), self.weights)

    def predicted(self, X: Any, threads: int | None) -> list[Any]:
        """The labels that it gives, as the library reads it."""
        if self.kernel is None:
            found = self.precomputed().predicted_classes(dense(X, keep_single=True))
        else:
            self.check_features(X)
            sparse = is_sparse(X) or is_sparse(self.vectors)
            found = self.native(sparse).predicted_classes(
                points("X", X, sparse=sparse), named(threads=threads)
            )
        return [self.classes[each] for each in integers(found).tolist()]

    def check_features(self, X: Any) -> None:
        found, expected = (
            each.shape[1] if getattr(each, "ndim", 0) == 2 else dense(each).shape[1]
            for each in (X, self.vectors)
        )
        if found != expected:
            raise ValueError(f"the points have {found} features, but the model has {expected}")


def _of_expansion(model: Expansion) -> Parts:
    coefficients = floats(model.coefficients, "the coefficients")
    weights = _core.Weights(
        coefficients[:, None], floats([number("bias", model.bias)]), integers([len(coefficients), 0])
    )
    if (model.support_vectors is None) != (model.kernel is None):
        raise ValueError("an Expansion needs both support_vectors and a kernel, or for a Gram matrix neither")
    if model.kernel is None:
        return Parts([1, -1], weights, vectors=np.arange(len(coefficients)))
    if model.gamma is None and text("kernel", model.kernel) != "linear":
        raise ValueError(f"the kernel {model.kernel!r} needs gamma")
    kernel = _core.Kernel(
        text("kernel", model.kernel),
        number("gamma", 0 if model.gamma is None else model.gamma),
        whole("degree", model.degree, 1001),
        number("coef0", model.coef0),
    )
    return Parts([1, -1], weights, kernel=kernel, vectors=model.support_vectors)


def _of_svm(svm: Any) -> Parts:
    sign = -1 if len(svm.classes_) == 2 else 1  # with two classes, scikit-learn turns LIBSVM's f round
    weights = _core.Weights(
        sign * dense(svm.dual_coef_).T, floats(sign * svm.intercept_), integers(svm.n_support_)
    )
    precomputed = svm.kernel == "precomputed"
    return Parts(
        svm.classes_.tolist(),
        weights,
        form="c_svc" if kind(svm) == "SVC" else "nu_svc",
        kernel=None if precomputed else _core.Kernel(svm.kernel, svm._gamma, svm.degree, svm.coef0),
        vectors=svm.support_ if precomputed else svm.support_vectors_,
        sign=sign,
    )


def _of_linear(model: Any) -> Parts:
    rows = dense(model.coef_) if is_sparse(model.coef_) else np.atleast_2d(model.coef_)
    biases = floats(np.broadcast_to(model.intercept_, len(rows)))
    classes = model.classes_.tolist()
    weights = _core.Weights(np.ones((len(rows), 1)), biases, integers([1, 0]))
    kernel = _core.Kernel("linear", 0, 1, 0)
    return Parts(classes[::-1] if len(classes) == 2 else classes, weights, "linear", kernel, rows)


def parts_of(model: Any) -> Parts:
    if isinstance(model, Expansion):
        return _of_expansion(model)
    if not is_svm(model) and not is_linear(model):
        raise ValueError(f"{type(model).__name__} is not a kernel or linear classifier that can be read")
    return _of_svm(model) if is_svm(model) else _of_linear(model)
