"""Splitting, fitting and testing in one call, so that no model can have seen its test set."""

from typing import Any

import numpy as np

from . import _arrays as arrays
from . import _core, _holdout, _learners, _study
from ._core import KernelFamily
from ._estimators import Reading
from ._inputs import arguments, callback, named, number, text, whole
from ._messages import Progress, fitting, once_each
from ._reports import Certificate
from ._samples import check_samples
from ._tasks import Task

Split = list[tuple[arrays.Integers, arrays.Integers]]  # each task's training and test samples


def _held_out(size: int, share: float, random: np.random.Generator) -> Any:
    return random.permutation(size) < min(max(round(share * size), 1), size - 1)


def _split(
    names: list[Any], tasks: arrays.Integers, groups: arrays.Integers | None, share: float, seed: int
) -> Split:
    random = np.random.default_rng(seed)
    held = None if groups is None else _held_out(groups.max() + 1, share, random)[groups]
    split = []
    by_task = np.split(np.argsort(tasks, kind="stable"), np.cumsum(np.bincount(tasks))[:-1])
    for name, rows in zip(names, by_task, strict=True):
        tested = _held_out(len(rows), share, random) if held is None else held[rows]
        if tested.all() or not (tested if held is None else held).any():
            raise ValueError(
                f"the task {name!r} has too few {'samples' if held is None else 'groups'} to train on some "
                "and test on others"
            )
        split.append((rows[~tested], rows[tested]))
    return split


def _object_to_frozen(learner: Any, parts: list[Any], said: _core.Remarks) -> bool:
    """Whether a part keeps its fit. Only a step may: a predictor would not be trained at all."""
    last = learner
    while hasattr(last, "steps"):
        last = last.steps[-1][1]
    for part in parts:
        if hasattr(part, "predict") and (not hasattr(part, "transform") or part is last):
            raise ValueError(
                f"{_learners.survivor_text(part)}, so it may have seen the test set. Give a learner that is "
                "not frozen. If it was fitted on other data, holdout takes its predictions"
            )
        assumed = "The bounds hold only if it was fitted on other data than these."
        said.warn("fit-survives", f"{_learners.survivor_text(part)}. {assumed}")
    return bool(parts)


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


def _trained(learner: Any, sets: list[tuple[Any, Any]], seed: int, progress: Progress) -> list[Any]:
    batches = [[each] for each in sets] if hasattr(learner, "fit") else [sets]
    models = []
    with fitting("fitting", len(batches), progress) as begin:
        for index, batch in enumerate(batches):
            begin(index)
            models += _learners.fitted(learner, batch, seed)
    return models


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
) -> Certificate:
    """Splits the samples by the seed alone, fits a fresh clone on one part, and tests it on the other.

    The learner is an estimator, which is fitted to each of the `tasks` apart; or a function that trains them
    jointly, as in pick_to_learn. The seed also fills each random_state that is None. Samples that belong
    together, such as one patient's, need `groups`: a group is held out whole, and its mean loss counts as one
    sample. `against` is a second learner, which gets the same split. A regressor needs a `loss` and a `clip`:
    see holdout. The other arguments are certify's.

    The result also has the `model`, or for tasks a dict of them; the `test_indices`; and the `holdout`
    intervals. Fix every argument beforehand. If you tried P learners on these data, give kernels=P: the test
    set then pays for that choice too.

    >>> from sklearn.datasets import load_digits
    >>> from sklearn.svm import SVC
    >>> result = train_and_certify(SVC(), *load_digits(return_X_y=True))
    >>> result.split, result.best.risk < 0.05
    ('confirmed', True)
    """
    shared = arguments(locals(), "loss clip delta log_delta")
    given = named(**arguments(locals(), "kernels costs family kernel_bound sharing threads"), **shared)
    is_real = _core.check_holdout(given)
    _core.check_options(given)
    learners = [learner] if against is None else [learner, against]
    said, frozen = _core.Remarks(), False
    for each, name in zip(learners, ("learner", "against"), strict=False):
        _learners.check(each, name)
        frozen |= _object_to_frozen(each, _learners.surviving_fits(each), said)
        if _learners.is_regressor(each) and not is_real:
            raise ValueError(
                f"{type(each).__name__} is a regressor: give loss='absolute' or 'squared', and a clip"
            )
    if not 0 < (share := number("test_share", test_share)) < 1:
        raise ValueError(f"test_share is {share}, but must be strictly between 0 and 1")
    seed, size, progress = whole("seed", seed, 2**32), arrays.size(X), callback(progress)
    classes, codes = arrays.numbered(y, size, "y")
    names, numbers = arrays.numbered_tasks(tasks, size)
    members = None if groups is None else arrays.numbered(groups, size, "groups")[1]
    split = _split(names, numbers, members, share, seed)
    tested = np.concatenate([rows for _, rows in split])
    titles = [text("a task", f"task {each}") for each in (["1"] if tasks is None else names)]
    sets: dict[str, Any] = {}
    if members is None:
        for title, (train, test) in zip(titles, split, strict=True):
            sets |= {title: arrays.take(X, train), f"the test set of {title}": arrays.take(X, test)}
    else:  # a group's samples may resemble each other, so one stands for it
        order = np.random.default_rng(seed).permutation(size)
        firsts = order[np.unique(members[order], return_index=True)[1]]
        held = np.isin(firsts, tested)
        sets["the training groups"] = arrays.take(X, firsts[~held])
        sets["the test groups"] = arrays.take(X, firsts[held])
    said.add(check_samples(sets, range(1, len(sets), 2)))

    def parts(side: int) -> list[tuple[Any, Any]]:
        return [(arrays.take(X, rows[side]), arrays.take(y, rows[side])) for rows in split]

    with once_each():
        models = []
        for each in learners:
            kept_in = _learners.earlier_fits(each)
            models.append(_trained(each, parts(0), seed, progress))
            frozen |= _object_to_frozen(models[-1][0], kept_in(models[-1]), said)
        asked = [
            own if is_real or hasattr(each, "fit") else [_Classifier(one, classes) for one in own]
            for each, own in zip(learners, models, strict=True)
        ]
        tests = parts(1)
        answers = [
            [
                answer
                for model, (points, _) in zip(own, tests, strict=True)
                if arrays.size(points, least=0)
                for answer in _learners.predictions(model, points)
            ]
            for own in asked
        ]
    # What was chosen before the split was chosen on the test samples too.
    candidates = int(kernels) * int(costs)
    shared["kernels"] = candidates
    intervals = None
    if members is None and not is_real:
        whole_tasks = [
            Task(model, *train, test=test)
            for model, train, test in zip(asked[0], parts(0), tests, strict=True)
        ]
        readings = [
            Reading(model, void="a function trained it")
            if isinstance(model, _Classifier)
            else _study.reading_of(model)
            for model in asked[0]
        ]
        estimators = _study.Estimators(progress, threads)
        study = estimators.study_of(whole_tasks, titles, readings, with_costs=_study.is_list(family))
    else:
        truths = arrays.reals(y, size, "y")[tested] if is_real else arrays.floats(codes[tested])
        values = [
            arrays.reals(each, len(tested), "the predictions")
            if is_real
            else arrays.floats(arrays.positions(each, classes))
            for each in answers
        ]
        parts_of = arrays.integers(
            [] if members is None else np.unique(members[tested], return_inverse=True)[1]
        )
        losses = [_core.Losses.of(truths, each, parts_of, given) for each in values]
        study = _core.Study()
        study.add_losses("samples" if members is None else "groups", losses[0])
        if members is not None:
            said.note(
                "groups-assumed",
                "Assumed: the groups are independent. The risk is the expected mean loss of a new group.",
            )
            intervals = _core.holdout_of_losses(losses, named(**shared))
    columns = {"y": arrays.take(y, tested)} | dict(zip(("the predictions", "against"), answers, strict=False))
    intervals = intervals or _holdout.of_samples(
        columns, None if tasks is None else arrays.take(tasks, tested), named(**shared)
    )
    study.remarks.add(said)
    study.set_refits([_core.Refit(not frozen, 0, 0)] * len(split))
    study.set_candidates(named(kernels=candidates))
    report = study.certify(given)
    if against is not None:  # the gain is then the answer
        gain = intervals["caption"][0]
        report |= {"text": f"{gain}\n{report['text']}", "caption": [gain, *report["caption"]]}
    result = Certificate(report)
    vars(result).update(
        model=models[0][0] if tasks is None else dict(zip(names, models[0], strict=True)),
        test_indices=np.sort(tested),
        holdout=_holdout.Holdout(intervals, repeated=[each.code for each in result.diagnostics]),
    )
    return result
