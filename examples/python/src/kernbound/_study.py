"""From Tasks to the library's study, with what their models show was chosen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from . import _arrays as arrays
from . import _core, _frames, _learners
from ._catalogue import parse_family
from ._estimators import Reading, read
from ._inputs import flag, named, number, path
from ._messages import Progress, once_each
from ._models import Parts, parts_of
from ._samples import SampleSet, check_samples
from ._tasks import Expansion, Scores, Task

INSTEAD = "use a test set, or pick_to_learn"


def reading_of(model: Any) -> Reading:
    if isinstance(model, Expansion):
        return Reading(model)
    if _learners.is_regressor(model):
        raise ValueError(
            f"{type(model).__name__} is a regressor, and certify is for classifiers. For regression, give "
            "train_and_certify or holdout a loss, 'absolute' or 'squared', and a clip"
        )
    if isinstance(model, type) or not hasattr(model, "classes_") or not hasattr(model, "predict"):
        raise ValueError(
            f"{type(model).__name__} is not a fitted classifier. train_and_certify fits one for you, and "
            "holdout takes any model's test predictions"
        )
    return read(model)


def is_list(family: _core.KernelFamily | str | None) -> bool:
    return family is None or _core.is_list(parse_family(family))


def pair(test: Any) -> tuple[Any, Any] | None:
    if test is not None and (not isinstance(test, tuple | list) or len(test) != 2):
        raise ValueError("test must be a pair (X, y)")
    return None if test is None else (test[0], test[1])


def _score_table(name: str, task: Scores, given: Any, y: Any) -> _core.Scores:
    columns = named(label_column=task.label_column, score_column=task.score_column)
    if arrays.is_file(given):
        return _core.read_scores(path(name, given), columns)
    if y is None and _frames.is_frame(given):
        return _core.scores_of_frame(_frames.of_frame(given), columns)
    _frames.check_order({"scores": given, "y": y})
    scores = arrays.as_array(given, "the scores")
    if scores.shape[1:] not in ((), (1,)) or scores.ndim == 0:
        raise ValueError(f"the scores have the shape {scores.shape}, but must be one for each sample")
    return _core.Scores(name, arrays.signs(y, len(scores)), arrays.floats(scores))


def of_scores(tasks: Sequence[Scores]) -> _core.Study:
    parts = []
    for index, task in enumerate(tasks, 1):
        normalised = flag("normalised", task.normalised)
        sizes = {name: getattr(task, name) for name in ("weight_norm", "bias", "kernel_bound")}
        scale = named(normalised=normalised, **sizes)
        is_table = arrays.is_file(task.test) or _frames.is_frame(task.test)
        test: Any = (task.test, None) if is_table else pair(task.test)
        tested = None if test is None else _score_table(f"test set {index}", task, *test)
        parts.append(_core.ScoreTask(_score_table(f"task {index}", task, task.scores, task.y), tested, scale))
    return _core.Study.of_scores(parts)


def _cost(task: Task) -> float | None:
    return None if task.cost is None else number("cost", task.cost)


def of_files(tasks: Sequence[Task], progress: Progress, threads: int | None) -> _core.Study:
    parts = []
    for task in tasks:
        is_tested_by_file = task.test is None or arrays.is_file(task.test)
        if task.y is not None or not arrays.is_file(task.X) or not is_tested_by_file:
            raise ValueError("a model file goes with data files: give paths for X and test, and no y")
        test = _core.read_data(path("test", task.test)) if arrays.is_file(task.test) else None
        model, train = _core.read_model(path("model", task.model)), _core.read_data(path("X", task.X))
        parts.append(_core.ModelTask(model, train, test, _cost(task)))
    return _core.Study.of_models(parts, progress, named(threads=threads))


def spread_of(tasks: Sequence[Any], threads: int | None) -> float | None:
    """Of a pilot's weights. Scores and precomputed kernels do not show it."""
    if isinstance(tasks[0], Scores):
        return None
    if arrays.is_file(tasks[0].model):
        models = [_core.read_model(path("model", each.model)) for each in tasks]
        return _core.weight_spread(models, named(threads=threads))
    readings = [reading_of(each.model) for each in tasks]
    parts = [parts_of(each.classifier) for each in readings if not each.obstacle]
    if len(parts) < len(tasks) or any(each.kernel is None for each in parts):
        return None
    sparse = any(arrays.is_sparse(each.vectors) for each in parts)
    return _core.weight_spread([each.native(sparse) for each in parts], named(threads=threads))


def by_column_names(task: Task) -> Task:
    """With the columns of its frames in the order of the fit."""
    fitted = getattr(task.model, "feature_names_in_", None)
    names = arrays.column_names(task.X) if fitted is None else list(fitted)

    def aligned(X: Any) -> Any:
        arrays.size(X)
        X = arrays.in_order(X, names)
        own = arrays.column_names(X)
        if names and own and own != names:
            raise ValueError(
                f"a frame has the columns {own[:5]}, where the model was fitted on {names[:5]}. Give them "
                "the same names, or give an array in the order of the fit"
            )
        return X

    test = pair(task.test)
    return replace(task, X=aligned(task.X), test=test and (aligned(test[0]), test[1]))


def _sets(task: Task, title: str = "") -> dict[str, tuple[Any, Any]]:
    test = pair(task.test)
    return {title: (task.X, task.y)} | ({f"the test set of {title}": test} if test else {})


def check_tasks(tasks: Sequence[Task], titles: list[str], readings: list[Reading]) -> _core.Remarks:
    """Compares the models' inputs, before their own steps. Rows of a kernel compare only within a task."""
    said = _core.Remarks()
    together: list[SampleSet] = []
    for task, title, reading in zip(tasks, titles, readings, strict=True):
        sets = [
            SampleSet(name, *data, is_test=at > 0)
            for at, (name, data) in enumerate(_sets(task, title).items())
        ]
        on_kernel = isinstance(task.model, Expansion) and task.model.kernel is None
        if on_kernel or (not reading.steps and getattr(reading.classifier, "kernel", None) == "precomputed"):
            if (shape := arrays.dense(task.X, keep_single=True).shape)[0] != shape[1]:
                raise ValueError(
                    f"the kernel is precomputed, so X must be the Gram matrix, but has the shape {shape}"
                )
            said.add(check_samples(sets))
        else:
            together += sets
    if together:
        said.add(check_samples(together))
    return said


def _as_it_predicts(task: Task, reading: Reading, answers: list[list[Any]], threads: int | None) -> Reading:
    """What was read from an estimator counts only if it gives the answers of predict."""
    if reading.obstacle or isinstance(task.model, Expansion):
        return reading
    parts = parts_of(reading.classifier)
    ours = [parts.predicted(reading.transform(X), threads) for X, _ in _sets(task).values()]
    if ours == answers and not any("predict" in vars(each) for each in (task.model, reading.classifier)):
        return reading
    return replace(reading, obstacle="its predict is not that of its weights")


def _answers(answers: list[Any], truth: arrays.Integers, classes: list[Any]) -> arrays.Integers:
    """Their positions among the classes. A sample of an unknown class is always wrong."""
    return arrays.integers(np.where(truth < 0, 0, arrays.positions(answers, classes)))


class Estimators:
    def __init__(self, progress: Progress, threads: int | None) -> None:
        self.study, self._features, self._progress, self._threads = _core.Study(), 0, progress, threads
        self._labels: list[list[Any]] = []  # each task's, in the order by which the library numbers them

    @once_each(shown=False)  # of names that the library has no use for, and the like
    def study_of(
        self, tasks: Sequence[Task], titles: list[str], readings: list[Reading], *, with_costs: bool
    ) -> _core.Study:
        """Of fitted estimators and Expansions, whose samples have been checked."""
        answers = [
            [_learners.predictions(task.model, X) for X, _ in _sets(task).values()]
            if hasattr(task.model, "predict")
            else []
            for task in tasks
        ]
        readings = [
            _as_it_predicts(*each, self._threads) for each in zip(tasks, readings, answers, strict=True)
        ]
        obstacles = list(dict.fromkeys(each.obstacle for each in readings if each.obstacle))
        families = any(each.family for each in readings)
        instead = INSTEAD if any(task.test is None for task in tasks) else "use pick_to_learn"
        for task, title, reading, own in zip(tasks, titles, readings, answers, strict=True):
            sets = _sets(task, title)
            cost = reading.cost if task.cost is None else _cost(task)
            checked = with_costs and not families and not obstacles
            if obstacles and not isinstance(task.model, Expansion):
                self._add_black_box(task.model, sets, own, f"{obstacles[0]}: {instead}")
            else:
                parts = parts_of(reading.classifier)
                self._labels.append(parts.classes)
                seen = {name: (reading.transform(X), y) for name, (X, y) in sets.items()}
                (self._add_model if parts.kernel else self._add_gram)(parts, seen, cost if checked else None)
            if cost is not None and not checked:
                self.study.add_unchecked_cost(cost)  # so that its row says why it does not apply
        for obstacle in obstacles:
            self.study.remarks.note(
                "black-box",
                f"The rows from training data do not apply: {obstacle}. In their place, {instead}.",
            )
        if families and not obstacles:
            self.study.remarks.note(
                "family-fitted",
                f"The bandwidth or the scaling was fitted, and is paid for by a family. For less, {instead}.",
            )
        for index, reading in enumerate([] if obstacles else readings):
            family = reading.family and _core.make_family(
                reading.family, [self._features] * (reading.family != "gaussian")
            )
            self.study.set_choices(index, named(family=family, kernels=reading.kernels, costs=reading.costs))
            self.study.set_features(index, reading.features)
        return self.study

    def add_refit(self, index: int, refit: Any, X: Any, y: Any) -> None:
        """With the test set of the task that has this index."""
        truth = self._classes("the test set", X, y, self._labels[index], is_test=True)
        answers = _learners.predictions(refit, X)
        self.study.set_refit(index, _answers(answers, truth, self._labels[index]), truth)

    def _classes(self, name: str, X: Any, y: Any, classes: list[Any], *, is_test: bool) -> arrays.Integers:
        labels = arrays.labels_of(y, arrays.size(X))
        found = arrays.positions(labels, classes)
        if (found < 0).any():
            unknown = f"{name} has the label {labels[found.argmin()]!r}, but the model knows only {classes}"
            if not is_test:
                raise ValueError(unknown)
            self.study.remarks.note("unknown-label", f"{unknown}. Such samples count as errors.")
        return found

    def _add_black_box(
        self, model: Any, sets: dict[str, tuple[Any, Any]], answers: list[list[Any]], reason: str
    ) -> None:
        classes = np.asarray(model.classes_).tolist()
        self._labels.append(classes)
        for (name, (X, y)), own, is_test in zip(sets.items(), answers, (False, True), strict=False):
            truth = self._classes(name, X, y, classes, is_test=is_test)
            predicted = _answers(own, truth, classes)
            if not is_test:
                self.study.add_predictions(name, predicted, truth, reason)
            else:
                self.study.add_test_predictions(predicted, truth)

    def _add_model(self, parts: Parts, sets: dict[str, tuple[Any, Any]], cost: float | None) -> None:
        sparse = arrays.is_sparse(parts.vectors) or any(arrays.is_sparse(X) for X, _ in sets.values())
        data: list[_core.Data] = []
        for name, (X, y) in sets.items():
            parts.check_features(X)
            classes = self._classes(name, X, y, parts.classes, is_test=bool(data))
            data.append(_core.Data(arrays.points(name, X, sparse=sparse), arrays.floats(classes)))
        self._features = max(self._features, np.shape(parts.vectors)[1])
        task = _core.ModelTask(parts.native(sparse), data[0], data[1] if data[1:] else None, cost)
        self.study.add_model(task, self._progress, named(threads=self._threads))

    def _add_gram(self, parts: Parts, sets: dict[str, tuple[Any, Any]], cost: float | None) -> None:
        model = parts.precomputed()
        (name, (X, y)), *tests = sets.items()
        gram = arrays.dense(X, keep_single=True)
        classes = self._classes(name, gram, y, parts.classes, is_test=False)
        given = named(cost=cost, threads=self._threads)
        self.study.add_gram(name, gram, model, classes, self._progress, given)
        for test_name, (values, labels) in tests:
            test = arrays.dense(values, keep_single=True)
            if test.shape[1] != len(gram):
                raise ValueError(
                    f"{test_name} must have a column for each of the {len(gram)} training points"
                )
            truth = self._classes(test_name, test, labels, parts.classes, is_test=True)
            self.study.add_test_predictions(arrays.integers(model.predicted_classes(test)), truth)
        assumed = (
            "Assumed: the precomputed kernel is positive semi-definite, all that was learnt of it is stated, "
            "and no two tasks share samples."
        )
        self.study.remarks.assume("gram-assumed", assumed)
