"""Splitting, fitting and testing in one call, so that no model can have seen its test set."""

from typing import Any

import numpy as np

from . import _arrays as arrays
from . import _core, _holdout, _learners, _study
from ._core import KernelFamily
from ._estimators import Reading
from ._inputs import arguments, callback, flag, named, number, text, whole
from ._messages import Progress, fitting, once_each
from ._reports import Certificate
from ._samples import SampleSet, check_samples
from ._tasks import Task

Split = list[tuple[arrays.Integers, arrays.Integers]]  # each task's training and test samples
IF_FROZEN = "transform X with it first, or give its predictions to holdout"


def _split(
    names: list[Any], tasks: arrays.Integers, groups: arrays.Integers | None, share: float, seed: int
) -> Split:
    by_task = np.split(np.argsort(tasks, kind="stable"), np.cumsum(np.bincount(tasks))[:-1])
    held = np.zeros(len(tasks), bool)
    if groups is None:
        parts = [rows for rows in by_task if len(rows) > 1]
        chosen = _core.choose_test_samples([len(rows) for rows in parts], share, seed)
        for rows, positions in zip(parts, chosen, strict=True):
            held[rows[positions]] = True
    elif groups.max() > 0:
        held = np.isin(groups, _core.choose_test_samples([groups.max() + 1], share, seed)[0])
    for name, rows in zip(names, by_task, strict=True):
        if held[rows].all() or not (held[rows] if groups is None else held).any():
            raise ValueError(
                f"the task {name!r} has too few {'samples' if groups is None else 'groups'} to train on some "
                "and test on others"
            )
    return [(rows[~held[rows]], rows[held[rows]]) for rows in by_task]


def _sample_sets(
    X: Any, y: Any, split: Split, titles: list[str], groups: arrays.Integers | None
) -> list[SampleSet]:
    """What is checked for dependence. A group's samples may be alike, so its middle one stands for it."""
    if groups is not None:
        sizes = np.bincount(groups)
        middles = np.sort(np.argsort(groups, kind="stable")[np.cumsum(sizes) - 1 - sizes // 2])
        held = np.isin(middles, np.concatenate([rows for _, rows in split]))
        split, titles = [(middles[~held], middles[held])], ["the groups"]
    return [
        SampleSet(name, arrays.take(X, rows), arrays.take(y, rows), is_test)
        for title, (train, test) in zip(titles, split, strict=True)
        for name, rows, is_test in ((title, train, False), (f"the test set of {title}", test, True))
    ]


class _Classifier:
    """What a function that trains the tasks returned, as a classifier that shows nothing else."""

    def __init__(self, predictor: Any, classes: list[Any]) -> None:
        self.predictor, self.classes_ = predictor, np.array(classes, dtype=object)

    def predict(self, X: Any) -> Any:
        answers = _learners.predictions(self.predictor, X)
        labels = set(self.classes_)
        if hasattr(self.predictor, "predict") or set(answers) <= labels:
            return answers
        arrays.signs(list(labels), len(labels))  # scores are above 0 for the label 1
        return np.where(arrays.reals(answers, len(answers), "the scores") > 0, 1, min(labels | {0}))


def _trained(
    learner: Any, sets: list[tuple[Any, Any]], groups: list[Any], seed: int, progress: Progress
) -> list[Any]:
    kept_in = _learners.earlier_fits(learner)
    batches = [slice(at, at + 1) for at in range(len(sets))] if hasattr(learner, "fit") else [slice(None)]
    models = []
    with fitting("fitting", len(batches), progress) as begin:
        for index, batch in enumerate(batches):
            begin(index)
            models += _learners.fitted(learner, sets[batch], seed, groups[batch])
    _learners.refuse_frozen(kept_in(models), IF_FROZEN)
    return models


def _answers(models: list[Any], tests: list[tuple[Any, Any]]) -> list[Any]:
    """For all the test samples, task by task. With groups, a task may have none."""
    return [
        answer
        for model, (points, _) in zip(models, tests, strict=True)
        if arrays.size(points, least=0)
        for answer in _learners.predictions(model, points)
    ]


def _reading(model: Any) -> Reading:
    is_function = isinstance(model, _Classifier)
    return Reading(model, obstacle="a function trained it") if is_function else _study.reading_of(model)


def _losses(y: Any, answers: list[Any], groups: Any, given: _core.NamedInputs) -> _core.Losses:
    """Of each test sample, or of each of their groups."""
    if _core.check_holdout(given):
        truths, values = (
            arrays.reals(y, len(answers), "y"),
            arrays.reals(answers, len(answers), "the predictions"),
        )
    else:
        classes, codes = arrays.numbered(y, len(answers), "y")
        truths, values = arrays.floats(codes), arrays.floats(arrays.positions(answers, classes))
    numbers = np.empty(0, int) if groups is None else np.unique(groups, return_inverse=True)[1]
    return _core.Losses.of(truths, values, arrays.integers(numbers), given)


def train_and_certify(
    learner: Any,
    X: Any,
    y: Any,
    tasks: Any = None,
    groups: Any = None,
    test_share: float = 0.2,
    seed: int = 0,
    *,
    against: Any = None,
    loss: str = "error",
    clip: float | None = None,
    kernels: int = 1,
    costs: int = 1,
    family: KernelFamily | str | None = None,
    kernel_bound: float | None = None,
    sharing: str | None = None,
    delta: float | None = None,
    log_delta: float | None = None,
    progress: Progress = None,
    threads: int | None = None,
    independent: bool = False,
) -> Certificate:
    """Splits the samples by the seed alone, fits a fresh clone on one part, and tests it on the other.

    The learner is an estimator, which is fitted to each of the `tasks` apart; or a function that trains them
    jointly, as in pick_to_learn. The seed also fills each random_state that is None. Samples that belong
    together, such as one patient's, need `groups`: a group is held out whole, and its mean loss counts as one
    sample. `against` is a second learner, which gets the same split. A regressor needs a `loss` and a `clip`:
    see holdout. The other arguments are certify's.

    The result also has the `model`, or for tasks a dict of them; the `test_indices`; and the `holdout`
    intervals. If the samples look dependent, the risk and the intervals are None, unless `independent` states
    that they are not. Fix every argument beforehand. If you tried P learners on these data, give kernels=P:
    the test set then pays for that choice too.

    >>> from sklearn.datasets import load_digits
    >>> from sklearn.svm import SVC
    >>> result = train_and_certify(SVC(), *load_digits(return_X_y=True))
    >>> result.split, result.best.risk < 0.05
    ('confirmed', True)
    """
    shared = arguments(locals(), "loss clip delta log_delta")
    given = named(
        **arguments(locals(), "kernels costs family kernel_bound sharing threads"),
        **shared,
        independent=flag("independent", independent),
    )
    is_real = _core.check_holdout(given)
    _core.check_options(given)
    learners = [learner] if against is None else [learner, against]
    for each, name in zip(learners, ("learner", "against"), strict=False):
        _learners.check(each, name)
        _learners.refuse_frozen(_learners.surviving_fits(each), IF_FROZEN)
        if _learners.is_regressor(each) and not is_real:
            raise ValueError(
                f"{type(each).__name__} is a regressor: give loss='absolute' or 'squared', and a clip"
            )
    share = number("test_share", test_share)
    seed, size, progress = whole("seed", seed, 2**32), arrays.size(X), callback(progress)
    classes = arrays.numbered(y, size, "y")[0]
    names, numbers = arrays.numbered_tasks(tasks, size)
    members = None if groups is None else arrays.numbered(groups, size, "groups")[1]
    split = _split(names, numbers, members, share, seed)
    tested = np.concatenate([rows for _, rows in split])
    titles = [text("a task", f"task {each}") for each in (["1"] if tasks is None else names)]
    said = check_samples(_sample_sets(X, y, split, titles, members))

    def parts(side: int) -> list[tuple[Any, Any]]:
        return [(arrays.take(X, rows[side]), arrays.take(y, rows[side])) for rows in split]

    with once_each():
        inner_groups = [None if members is None else members[rows] for rows, _ in split]
        models = [_trained(each, parts(0), inner_groups, seed, progress) for each in learners]
        asked = [
            own if is_real or hasattr(each, "fit") else [_Classifier(one, classes) for one in own]
            for each, own in zip(learners, models, strict=True)
        ]
        tests = parts(1)
        answers = [_answers(own, tests) for own in asked]
    # What was chosen before the split was chosen on the test samples too.
    candidates = int(kernels) * int(costs)
    shared["kernels"] = candidates
    intervals = None
    if members is None and not is_real:
        whole_tasks = [
            Task(model, *train, test=test)
            for model, train, test in zip(asked[0], parts(0), tests, strict=True)
        ]
        readings = list(map(_reading, asked[0]))
        estimators = _study.Estimators(progress, threads)
        study = estimators.study_of(whole_tasks, titles, readings, with_costs=_study.is_list(family))
    else:
        tested_groups = None if members is None else members[tested]
        losses = [_losses(arrays.take(y, tested), each, tested_groups, given) for each in answers]
        study = _core.Study()
        study.add_losses("samples" if members is None else "groups", losses[0])
        if members is not None:
            assumed = (
                "Assumed: the groups are independent. The risk is the expected mean loss of a new group."
            )
            said.assume("groups-assumed", assumed)
            intervals = _core.holdout_of_losses(losses, named(**shared))
    columns = {"y": arrays.take(y, tested)} | dict(zip(("the predictions", "against"), answers, strict=False))
    intervals = intervals or _holdout.of_samples(
        columns, None if tasks is None else arrays.take(tasks, tested), named(**shared)
    )
    study.remarks.add(said)
    for index in range(len(split) if members is None and not is_real else 1):
        study.set_split(index, _core.Split.confirmed)
    study.set_candidates(named(kernels=candidates))
    report = study.certify(given)
    withheld = report["fields"]["rows"][-1]["risk"] is None
    if against is not None and not withheld:  # the gain is then the answer
        gain = intervals["caption"][0]
        report |= {"text": f"{gain}\n{report['text']}", "caption": [gain, *report["caption"]]}
    result = Certificate(report)
    vars(result).update(
        model=models[0][0] if tasks is None else dict(zip(names, models[0], strict=True)),
        test_indices=np.sort(tested),
        holdout=None
        if withheld
        else _holdout.Holdout(intervals, repeated=[each.code for each in result.diagnostics]),
    )
    return result
