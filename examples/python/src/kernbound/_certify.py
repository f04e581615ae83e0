"""Certificates and plans for trained models."""

from collections.abc import Sequence
from typing import Any

from . import _arrays as arrays
from . import _core, _leaks, _study
from ._arrays import Floats
from ._core import KernelFamily
from ._inputs import arguments, callback, flag, named, path
from ._messages import Progress, warn
from ._models import parts_of
from ._reports import Certificate, Report
from ._tasks import Scores, Task


def _tasks_of(model: Any, X: Any, y: Any, test: Any, cost: float | None) -> Sequence[Any]:
    if not isinstance(model, Task | Scores | list | tuple):
        if X is None:
            raise ValueError("a model needs its training data")
        return [Task(model, X, y, test=test, cost=cost)]
    if any(each is not None for each in (X, y, test, cost)):
        raise ValueError("with Tasks or Scores, the data, the test set and the cost go into each of them")
    tasks = list(model) if isinstance(model, list | tuple) else [model]
    kinds = {
        "scores"
        if isinstance(each, Scores)
        else isinstance(each, Task) and ("file" if arrays.is_file(each.model) else "model")
        for each in tasks
    }
    if len(kinds) != 1 or False in kinds:
        raise ValueError("give one or more tasks of one kind: Tasks of estimators, Tasks of files, or Scores")
    return tasks


def _study_of(
    tasks: Sequence[Any], progress: Progress, threads: int | None, *, with_costs: bool, verify: bool
) -> _core.Study:
    said = _core.Remarks()
    refits = [_core.Refit() for _ in tasks]
    if isinstance(tasks[0], Scores):
        study = _study.of_scores(tasks)
    elif arrays.is_file(tasks[0].model):
        study = _study.of_files(tasks, progress, threads)
    else:
        readings = [_study.reading_of(task.model) for task in tasks]
        tasks = [_study.by_column_names(task, said) for task in tasks]
        titles = [f"task {number + 1}" for number in range(len(tasks))]
        said.add(_study.check_tasks(tasks, titles, readings))
        for task, reading in zip(tasks, readings, strict=True):
            if task.test is not None:
                _leaks.check_counts(task, reading, said)
        study = _study.Estimators(progress, threads).study_of(tasks, titles, readings, with_costs=with_costs)
        refits = _leaks.refits(tasks, said, progress, verify=verify)
    study.remarks.add(said)
    study.set_refits(refits)
    return study


def certify(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    test: Any = None,
    cost: float | None = None,
    kernels: int = 1,
    costs: int = 1,
    family: KernelFamily | str | None = None,
    kernel_bound: float | None = None,
    sharing: str | None = None,
    next_task: bool = False,
    delta: float | None = None,
    log_delta: float | None = None,
    progress: Progress = None,
    threads: int | None = None,
    verify: bool = True,
) -> Certificate:
    """Bounds on the true error of a trained model, or on the mean over a list of Tasks or of Scores.

    C, the kernel, a fitted bandwidth or scaler, and the size of a search are read from an estimator, and paid
    for. `kernels` and `costs` are how many more you tried outside it, from lists that were fixed beforehand.
    `family` takes the place of `kernels` for a kernel that was learnt. See Task for the other arguments.

    With a test set, a clone is fitted on X, and `split` says whether it reproduces the model; verify=False
    skips that. It cannot find every leak, so prefer train_and_certify. `progress` starts again for each
    data set.

    >>> from sklearn.datasets import load_digits
    >>> from sklearn.svm import SVC
    >>> X, digits = load_digits(return_X_y=True)
    >>> svc = SVC(gamma=0.001).fit(X, digits % 2)
    >>> round(certify(svc, X, digits % 2)["support-vectors"].risk, 2)
    0.26
    """
    given = named(
        **arguments(locals(), "kernels costs family kernel_bound sharing threads delta log_delta"),
        next_task=flag("next_task", next_task),
    )
    _core.check_options(given)
    tasks, verify = _tasks_of(model, X, y, test, cost), bool(flag("verify", verify))
    study = _study_of(tasks, callback(progress), threads, with_costs=_study.is_list(family), verify=verify)
    return Certificate(study.certify(given))


def plan_from_pilot(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    test: Any = None,
    risk: float | None = None,
    tasks: int | None = None,
    task_cost: float | None = None,
    kernels: int = 1,
    family: KernelFamily | str | None = None,
    kernel_bound: float | None = None,
    sharing: str | None = None,
    delta: float | None = None,
    log_delta: float | None = None,
    progress: Progress = None,
    threads: int | None = None,
    power: float | None = None,
    budget: float | None = None,
) -> Report:
    """A forecast of the margin to use and the samples to collect. It takes a pilot as certify does.

    Give a target `risk`, or a `budget` in samples, for which each row then has the least `risk`.
    If the pilot has test sets, `test_sets` is the route by those, which succeeds with the chance `power`.
    If its models share a kernel, `spread` is that of their weights, and the row shared-mean uses it.

    >>> from sklearn.datasets import load_digits
    >>> from sklearn.svm import SVC
    >>> X, digits = load_digits(n_class=2, return_X_y=True)
    >>> svc = SVC(gamma=0.001).fit(X[::2], digits[::2])
    >>> plan = plan_from_pilot(svc, X[::2], digits[::2], test=(X[1::2], digits[1::2]), risk=0.1)
    >>> plan["sharp-multitask"].status
    'ok'
    """
    pilot = _tasks_of(model, X, y, test, None)
    study = _study_of(pilot, callback(progress), threads, with_costs=False, verify=False)
    names = "risk power budget tasks task_cost kernels family kernel_bound sharing delta log_delta"
    return Report(study.plan(named(**arguments(locals(), names), spread=_study.spread_of(pilot, threads))))


def decision_values(model: Any, X: Any, *, progress: Progress = None, threads: int | None = None) -> Floats:
    """f at each point, for a two-class kernel or linear model. It takes a model and points as a Task does.

    >>> from sklearn.svm import SVC
    >>> decision_values(SVC(kernel="linear").fit([[0], [2]], ["no", "yes"]), [[3]]).tolist()
    [2.0]
    """
    progress = callback(progress)
    if arrays.is_file(model):
        if not arrays.is_file(X):
            raise ValueError("a model file goes with a data file: give a path for X")
        return _core.read_model(path("model", model)).decision_values(
            _core.read_data(path("X", X)).points, progress, named(threads=threads)
        )
    reading = _study.reading_of(model)
    parts = parts_of(reading.classifier)
    X = reading.transform(_study.by_column_names(Task(model, X), said := _core.Remarks()).X)
    for warning in said.warnings:
        warn(warning)
    if parts.kernel is None:
        return parts.sign * parts.precomputed().decision_values(arrays.dense(X, keep_single=True))
    parts.check_features(X)
    sparse = arrays.is_sparse(X) or arrays.is_sparse(parts.vectors)
    return parts.sign * parts.native(sparse).decision_values(
        arrays.points("X", X, sparse=sparse), progress, named(threads=threads)
    )
