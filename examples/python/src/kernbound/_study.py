"""From Tasks to the library's study, with what their models show was chosen."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _arrays as arrays
from . import _core
from ._estimators import Reading, read
from ._inputs import named
from ._leaks import check_leaks
from ._models import Parts, parts_of
from ._questions import Progress
from ._tasks import Expansion, Scores, Task

INSTEAD = "use a test set, or pick_to_learn"


def reading_of(model: Any) -> Reading:
    if isinstance(model, Expansion):
        return Reading(model)
    if not hasattr(model, "classes_"):
        raise ValueError(
            f"{type(model).__name__} is not a fitted classifier. Call fit first. "
            "For a regression or one-class model, "
            "count what you call errors on a test set, and use test_set_bound"
        )
    return read(model)


def _score_table(name: str, task: Scores, given: Any, y: Any) -> _core.Scores:
    if arrays.is_file(given):
        return _core.read_scores(given, task.label_column, task.score_column)
    scores = np.asarray(given, dtype=np.float64)
    if scores.shape[1:] not in ((), (1,)) or scores.ndim == 0:
        raise ValueError(f"the scores have the shape {scores.shape}, but must be one for each row")
    return _core.Scores(name, arrays.signs(y, len(scores)), arrays.floats(scores))


def of_scores(tasks: Sequence[Scores]) -> _core.Study:
    parts = []
    for number, task in enumerate(tasks, 1):
        scale = named(scores="", weight_norm=task.weight_norm, bias=task.bias, kernel_bound=task.kernel_bound)
        if bool(task.normalised) != (task.weight_norm is None):
            raise ValueError(
                "give weight_norm, bias and kernel_bound, for raw decision values, or normalised=True, "
                "if each score is f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1))"
            )
        test: Any = (task.test, None) if arrays.is_file(task.test) else task.test
        tested = None if test is None else _score_table(f"test set {number}", task, *test)
        parts.append((_score_table(f"task {number}", task, task.scores, task.y), tested, scale))
    return _core.Study.of_scores(parts)


def of_files(tasks: Sequence[Task], progress: Progress, threads: int | None) -> _core.Study:
    parts = []
    for task in tasks:
        if (
            not arrays.is_file(task.X)
            or task.y is not None
            or not (task.test is None or arrays.is_file(task.test))
        ):
            raise ValueError("a model file goes with data files: give paths for X and test, and no y")
        test = _core.read_data(task.test) if arrays.is_file(task.test) else None
        parts.append((_core.read_model(task.model), _core.read_data(task.X), test, task.cost))
    study = _core.Study()
    study.add_models(parts, progress, named(threads=threads))
    return study


class Estimators:
    """A study of fitted estimators and Expansions."""

    def __init__(
        self, tasks: Sequence[Task], *, with_costs: bool, progress: Progress, threads: int | None
    ) -> None:
        self.study = _core.Study()
        self.readings = [reading_of(task.model) for task in tasks]
        self._features = 0
        self._progress, self._threads = progress, threads
        self.study.remarks.add(check_leaks(tasks, self.readings))
        voids = list(dict.fromkeys(each.void for each in self.readings if each.void))
        families = any(each.family for each in self.readings)
        for number, (task, reading) in enumerate(zip(tasks, self.readings, strict=True), 1):
            sets: dict[str, Any] = {f"task {number}": (task.X, task.y)}
            if task.test is not None:
                sets[f"test set {number}"] = task.test
            cost = reading.cost if task.cost is None else task.cost
            checked = with_costs and not families and not voids
            if voids and not isinstance(task.model, Expansion):
                self._add_black_box(task.model, sets, f"{voids[0]}: {INSTEAD}")
            else:
                parts = parts_of(reading.classifier)
                seen = {name: (reading.transform(X), y) for name, (X, y) in sets.items()}
                (self._add_model if parts.kernel else self._add_gram)(parts, seen, cost if checked else None)
            if cost is not None and not checked:
                self.study.add_unchecked_cost(cost)  # so that its row says why it does not apply
        for void in voids:
            self.study.remarks.note(
                "black-box", f"The rows from training data do not apply: {void}. To certify it, {INSTEAD}."
            )
        if families and not voids:
            self.study.remarks.note(
                "family-fitted",
                f"The bandwidth or the scaling was fitted, and is paid for by a family. For less, {INSTEAD}.",
            )
        for index, reading in enumerate([] if voids else self.readings):
            family = (
                f"{reading.family}:{self._features}"
                if reading.family == "gaussian-diagonal"
                else reading.family
            )
            self.study.set_choices(index, named(family=family, kernels=reading.kernels, costs=reading.costs))

    def _classes(self, name: str, X: Any, y: Any, classes: list[Any]) -> arrays.Integers:
        labels = arrays.labels_of(y, arrays.size(X))
        found = arrays.positions(labels, classes)
        if (found < 0).any():
            unknown = f"{name} has the label {labels[found.argmin()]!r}, but the model knows only {classes}"
            if name.startswith("task"):
                raise ValueError(unknown)
            self.study.remarks.warn("unknown-label", f"{unknown}. Such rows count as errors.")
        return found

    def _add_black_box(self, model: Any, sets: dict[str, tuple[Any, Any]], reason: str) -> None:
        classes = np.asarray(model.classes_).tolist()
        for name, (X, y) in sets.items():
            truth = self._classes(name, X, y, classes)
            answers = arrays.labels_of(model.predict(arrays.safe_from(model, X)), len(truth))
            predicted = np.where(truth < 0, 0, arrays.positions(answers, classes))
            if name.startswith("task"):
                self.study.add_predictions(name, predicted, truth, reason)
            else:
                self.study.add_test_predictions(predicted, truth)

    def _add_model(self, parts: Parts, sets: dict[str, tuple[Any, Any]], cost: float | None) -> None:
        sparse = arrays.is_sparse(parts.vectors) or any(arrays.is_sparse(X) for X, _ in sets.values())
        data = []
        for name, (X, y) in sets.items():
            parts.check_features(X)
            classes = self._classes(name, X, y, parts.classes)
            data.append(_core.Data(arrays.points(name, X, sparse=sparse), arrays.floats(classes)))
        self._features = max(self._features, np.shape(parts.vectors)[1])
        model = parts.native(sparse)
        self.study.add_models(
            [(model, data[0], data[1] if data[1:] else None, cost)],
            self._progress,
            named(threads=self._threads),
        )

    def _add_gram(self, parts: Parts, sets: dict[str, tuple[Any, Any]], cost: float | None) -> None:
        model = parts.precomputed()
        (name, (X, y)), *tests = sets.items()
        gram = arrays.dense(X, keep_single=True)
        if gram.shape[0] != gram.shape[1]:
            raise ValueError(
                f"the kernel is precomputed, so X must be the Gram matrix, but has the shape {gram.shape}"
            )
        classes = self._classes(name, gram, y, parts.classes)
        self.study.add_gram(
            name, gram, model, classes, self._progress, named(cost=cost, threads=self._threads)
        )
        for test_name, (values, labels) in tests:
            test = arrays.dense(values, keep_single=True)
            if test.shape[1] != len(gram):
                raise ValueError(
                    f"{test_name} must have a column for each of the {len(gram)} training points"
                )
            self.study.remarks.add(_core.check_samples(arrays.comparable({name: gram, test_name: test})))
            truth = self._classes(test_name, test, labels, parts.classes)
            self.study.add_test_predictions(arrays.integers(model.predicted_classes(test)), truth)
        assumed = (
            "Assumed: the precomputed kernel is positive semi-definite, all that was learnt of it is stated, "
            "and no two tasks share samples."
        )
        self.study.remarks.note("gram-assumed", assumed)
