"""What test predictions, or tables of tasks, say of one model or of two."""

import csv
import io
from typing import Any

import numpy as np

from . import _arrays as arrays
from . import _core
from ._inputs import arguments, flag, named, path, text
from ._reports import Report


class Holdout(Report):
    """Intervals from test sets: error, tasks, classes, balanced, gain and next_task; and `risk`."""

    def to_frame(self) -> Any:
        """A pandas DataFrame, with a row for each task."""
        import pandas

        return pandas.DataFrame(self._fields["tasks"]).set_index("name")

    def plot(self, axes: Any = None) -> Any:
        """Draws the tasks' intervals and that of their mean as a forest plot, and returns the axes."""
        import matplotlib.pyplot as plt

        tasks = sorted(self.tasks, key=lambda each: each.estimate)
        axes = axes or plt.subplots(layout="constrained", figsize=(6.4, min(1.8 + 0.22 * len(tasks), 11)))[1]
        labelled = len(tasks) <= 40
        mean_at = len(tasks) + max(0.5, len(tasks) / 25)
        estimate, lower, upper = zip(
            *((each.estimate, each.lower, each.upper) for each in tasks), strict=True
        )
        axes.hlines(range(len(tasks)), lower, upper, lw=1.5 if labelled else 0.6)
        axes.plot(estimate, range(len(tasks)), "s", color="C0", ms=4 if labelled else 1.5)
        axes.hlines(mean_at, self.error.lower, self.error.upper, "C1", lw=2.5)
        axes.plot(self.error.estimate, mean_at, "D", color="C1")
        axes.axvline(self.error.estimate, color="C1", ls=":", lw=1)
        names = [f"{each.name} (n = {each.samples:,})".replace("$", r"\$") for each in tasks if labelled]
        axes.set_yticks([*range(len(names)), mean_at], [*names, "mean"])
        label = "true error" if self.clip is None else f"true {self.loss} error, clipped at {self.clip:g}"
        axes.set(xlabel=label, ylabel="task")
        axes.invert_yaxis()
        return axes


def _as_csv(frame: Any) -> str:
    """So that a frame is read as its file would be. A pandas index is kept unless it only counts."""
    if hasattr(frame, "iloc") and type(frame.index).__name__ != "RangeIndex":
        frame = frame.reset_index(allow_duplicates=True)
    if hasattr(frame, "iloc"):
        columns = [(name, frame.iloc[:, at]) for at, name in enumerate(frame.columns)]
    else:
        columns = [(name, frame[name]) for name in getattr(frame, "columns", frame)]
    if len({arrays.size(column) for _, column in columns}) != 1:
        raise ValueError("the table must have columns, all of one length")
    plain = str.maketrans('\r\n\0"', "   '")
    out = io.StringIO()
    fields = (
        [str(name), *("" if each is None else str(each) for each in column)] for name, column in columns
    )
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(
        zip(*([each.translate(plain) for each in column] for column in fields), strict=True)
    )
    return text("the table", out.getvalue())


def of_samples(columns: dict[str, Any], tasks: Any, given: _core.NamedInputs) -> dict[str, Any]:
    """`columns` has the labels, the predictions, and perhaps a rival's."""
    size = arrays.size(next(iter(columns.values())))
    names, numbers = arrays.numbered_tasks(tasks, size)
    names = [text("a task", str(each)) for each in names]
    if _core.check_holdout(given):
        values = [arrays.reals(each, size, name) for name, each in columns.items()]
        return _core.holdout_of_values(names, numbers, values, given)
    labels: list[str] = []
    codes = []
    for name, column in columns.items():
        distinct, positions = arrays.numbered(column, size, name)
        codes.append(positions + len(labels))
        labels += [text(name, str(each)) for each in distinct]
    return _core.holdout_of_labels(names, numbers, labels, codes, given)


def holdout(
    y: Any,
    predicted: Any = None,
    tasks: Any = None,
    against: Any = None,
    weights: str = "size",
    loss: str = "error",
    clip: float | None = None,
    held_out: bool = False,
    kernels: int = 1,
    *,
    label: str | None = None,
    prediction: str | None = None,
    errors: str | None = None,
    samples: str | None = None,
    delta: float | None = None,
    log_delta: float | None = None,
) -> Holdout:
    """Intervals for a model's true error from its test predictions, and for its gain `against` a rival's.

    `tasks` has each sample's task, and `weights` is "size" or "equal". For real values, `loss` is "absolute"
    or "squared", and errors above `clip` count as that. `held_out` states that the tasks played no part in
    what they share, and adds bounds for a new task. `kernels` is how many candidates were compared on this
    test set.

    `y` may instead be a table: a path or a frame, with a line for each sample or for each task. Then `label`,
    `prediction`, `tasks`, `errors`, `samples` and `against` name its columns, where the usual names do not.

    >>> found = holdout(["cat"] * 60 + ["dog"] * 40, ["cat"] * 62 + ["dog"] * 38, against=["cat"] * 100)
    >>> found.error.estimate, found.gain.verdict
    (0.02, 'better')
    """
    options = arguments(locals(), "weights loss clip kernels delta log_delta")
    options["held_out"] = flag("held_out", held_out)
    columns = dict(
        label_column=label, prediction_column=prediction, errors_column=errors, samples_column=samples
    )
    is_table = hasattr(y, "columns") or isinstance(y, dict)
    if not arrays.is_file(y) and not (is_table and (predicted is None or isinstance(predicted, str))):
        if predicted is None or any(each is not None for each in columns.values()):
            raise ValueError(
                "give the true labels and the predictions, or else a path or a frame and the names of its "
                "columns"
            )
        given = {"y": y, "predicted": predicted} | ({} if against is None else {"against": against})
        return Holdout(of_samples(given, tasks, named(**options)))
    if predicted is not None and prediction is not None:
        raise ValueError("give predicted or prediction, not both")
    prediction = prediction if predicted is None else predicted
    columns |= {"prediction_column": prediction, "task_column": tasks, "against": against}
    if any(np.iterable(each) and not isinstance(each, str) for each in columns.values()):
        raise ValueError("with a table, give the names of its columns, and not their values")
    inputs = named(**options, **columns)
    return Holdout(
        _core.holdout_of_text(_as_csv(y), inputs) if is_table else _core.holdout_of_file(path("y", y), inputs)
    )
