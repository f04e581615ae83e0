"""Whether a fitted model saw its test set: by the counts that it shows, and by fitting a clone."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from . import _arrays as arrays
from . import _core, _learners
from ._estimators import SEARCHES, Reading, is_svm, kind
from ._messages import Progress, fitting, once_each
from ._samples import check_samples
from ._tasks import Task

ROW_COUNTS = ("n_samples_", "n_samples_fit_", "n_samples_seen_")
FITTED_IN_PLACE = ("Pipeline", "FeatureUnion", "FrozenEstimator")  # the others fit clones of their parameters


def _training_sizes(part: Any, meaning: str, seen: set[int]) -> Iterator[tuple[int, str]]:
    """The sizes that an estimator and those inside it show in public attributes.

    Each means "rows", or perhaps a sum of "weights", or perhaps "other" data: a frozen step may have been
    fitted elsewhere, and a class that is not scikit-learn's may resample.
    """
    if isinstance(part, list | tuple):
        for each in part:
            yield from _training_sizes(each, meaning, seen)
    elif id(part) not in seen and kind(part) and not isinstance(part, dict):
        seen.add(id(part))
        shown = {name: value for name, value in getattr(part, "__dict__", {}).items() if name[0] != "_"}
        sizes = [
            *shown.get("shape_fit_", ())[:1],
            *(np.max(shown[key]) for key in ROW_COUNTS if key in shown),
        ]
        weighted = kind(part) == "StandardScaler" and meaning == "rows"
        yield from ((round(float(size)), "weights" if weighted else meaning) for size in sizes)
        cloning = hasattr(part, "get_params") and kind(part) not in FITTED_IN_PLACE
        templates = [id(each) for each in part.get_params(deep=False).values()] if cloning else []
        elsewhere = kind(part) == "FrozenEstimator" and not hasattr(part, "predict")
        inner = [each for each in shown.values() if id(each) not in templates]
        yield from _training_sizes(inner, "other" if elsewhere else meaning, seen)


def check_counts(task: Task, reading: Reading, said: _core.Remarks) -> None:
    """Refuses a model that shows that it was fitted on more samples than it is said to have been."""
    assert isinstance(task.test, tuple | list)
    rows, tested = arrays.size(task.X), arrays.size(task.test[0])
    sizes = set(_training_sizes(task.model, "rows", set()))
    matches = (rows, "rows") in sizes
    for size, meaning in sorted(sizes):
        finding = f"the model or a step of it was fitted on {size} samples, but X has {rows}"
        telling = meaning == "weights" and not matches and size in (tested, rows + tested)
        if size > rows and (meaning == "rows" or telling):
            raise ValueError(
                f"{finding}, so it may have been trained on test samples. Split the data before fitting, and "
                "give the whole training set as X, or use train_and_certify. If the test set is untouched, "
                "holdout takes its predictions"
            )
        if size > rows or (size == tested != rows and not matches):
            doubt = "Unless weights or other data explain that, it has seen the test set."
            said.warn("fitted-on-more", f"{finding}. {doubt}")
    svm = reading.classifier
    # Two halves that were swapped have the right sizes. The library finds that only in a model that it reads.
    if rows == tested and reading.void and is_svm(svm) and svm.kernel in ("linear", "poly", "rbf", "sigmoid"):
        sets = {"the support vectors": svm.support_vectors_, "the test set": reading.transform(task.test[0])}
        said.add(check_samples(sets))


def _winner(model: Any) -> Any:
    """With each search that it ends in replaced by the best of its candidates."""
    if kind(model) in SEARCHES:
        return _winner(model.best_estimator_)
    if kind(model) == "Pipeline":
        name, last = model.steps[-1]
        return type(model)([*model.steps[:-1], (name, _winner(last))])
    return model


def _same_scores(model: Any, clone: Any, X: Any) -> bool:
    for method in ("decision_function", "predict_proba"):
        if hasattr(model, method) and hasattr(clone, method):
            a, b = (np.asarray(getattr(each, method)(arrays.safe_from(each, X))) for each in (model, clone))
            return bool(np.allclose(a, b, rtol=0, atol=1e-6 * np.abs(a[np.isfinite(a)]).max(initial=0)))
    return True


def _refit(task: Task, seed: int) -> _core.Refit:
    assert isinstance(task.test, tuple | list)
    X, y = task.test
    (clone,) = _learners.fitted(_winner(task.model), [(task.X, task.y)], seed)
    truth = arrays.labels_of(y, arrays.size(X))
    ours, theirs = (_learners.predictions(each, X) for each in (task.model, clone))
    right = [(a == label, b == label) for a, b, label in zip(ours, theirs, truth, strict=True)]
    reproduced = ours == theirs and _same_scores(task.model, clone, X)
    return _core.Refit(reproduced, right.count((True, False)), right.count((False, True)))


def refits(
    tasks: Sequence[Task], said: _core.Remarks, progress: Progress, *, verify: bool
) -> list[_core.Refit]:
    """One for each task. A learner that cannot be cloned or refitted is only unconfirmed."""
    found = [_core.Refit() for _ in tasks]
    fit_again = []
    for index, task in enumerate(tasks):
        if task.test is None or not hasattr(task.model, "fit"):
            continue
        try:
            frozen = _learners.surviving_fits(task.model)
        except Exception:
            continue
        if frozen:
            said.warn(
                "fit-survives",
                f"{_learners.survivor_text(frozen[0])}, so the split cannot be checked. The bounds hold "
                "only if it was fitted without the test set.",
            )
        elif verify:
            fit_again.append(index)
    what = "fitting a clone to check the split (verify=False skips it)"
    with fitting(what, len(fit_again), progress) as begin, once_each(shown=False):
        for seed in range(3):  # one clone may have an unlucky seed
            for number, index in enumerate(fit_again):
                begin(number)
                try:
                    found[index] = _refit(tasks[index], seed)
                except Exception as error:
                    finding = f"A clone of the model could not be fitted ({type(error).__name__})"
                    said.note("refit-failed", f"{finding}, so the split is unconfirmed.")
            if not _core.contradicts(found):
                break
    return found
