"""Tables from files, frames and arrays."""

import csv
import decimal
import pickle

import numpy as np
import pandas as pd
import pytest
from refusals import refused
from scipy import stats

import kernbound as kb

AWKWARD = [
    '"',
    '""',
    "'",
    ",",
    ";",
    "\t",
    "|",
    " ",
    "\n",
    "\r\n",
    "#",
    "# 1",
    "mean",
    "é",
    "日本",
    "\\",
    "1,5",
    "a",
]


def counts(found):
    samples = sum(task.samples for task in found.tasks)
    return round(found.error.estimate * samples), samples


@pytest.mark.parametrize("seed", range(150))
def test_awkward_texts_from_an_independent_writer_give_the_right_counts(tmp_path, seed):
    random = np.random.default_rng(seed)

    def text():
        return "".join(random.choice(AWKWARD, random.integers(0, 5)))

    classes, sites = ([f"{text()}{name}{text()}" for name in names] for names in ("XYZ", "PQ"))
    y, site = np.arange(30) % 3, np.arange(30) % 2
    predicted = np.where(random.random(30) < 0.3, random.integers(0, 3, 30), y)
    columns = {
        "note": [text() for _ in y],
        "site": [sites[each] for each in site],
        "label": [classes[each] for each in y],
        "prediction": [classes[each] for each in predicted],
    }
    order = random.permutation(list(columns))
    with open(tmp_path / "t.csv", "w", newline="", encoding=random.choice(["utf-8", "utf-8-sig"])) as out:
        quoting = [csv.QUOTE_MINIMAL, csv.QUOTE_ALL][seed % 2]
        writer = csv.writer(out, delimiter=",;\t"[seed % 3], quoting=quoting)
        writer.writerows([[["Results of May"], []][each] for each in range(random.integers(3))])
        writer.writerows([order, *zip(*(columns[name] for name in order), strict=True)])
    for found in (kb.holdout(tmp_path / "t.csv"), kb.holdout(columns)):
        assert counts(found) == (np.sum(y != predicted), 30)
        assert [each.estimate for each in found.tasks] == [
            np.mean((y != predicted)[site == at]) for at in (0, 1)
        ]
        assert len(found.classes) == 3
    assert {each.name for each in found.classes} == set(classes)


def test_labels_are_compared_as_they_are_given():
    frame = pd.DataFrame(
        {"label": [" the", "the", '"', "'"] * 10, "prediction": ["the", " the", "'", '"'] * 10}
    )
    assert kb.holdout(frame).error.estimate == 1
    assert kb.holdout(["3.1", "3.10"] * 20, ["3.1"] * 40).error.estimate == 0.5
    assert kb.holdout(np.array([True, False]), [1.0, 0]).error.estimate == 0
    assert kb.holdout(np.array([2**60, 2**60 + 1]), [2**60] * 2).error.estimate == 0.5
    assert kb.holdout(["NA", "null"], ["NA", "NA"]).error.estimate == 0.5
    days = np.array(["2020-01-01", "2020-01-02"], "M8[D]")
    assert kb.holdout(days, days.astype("M8[ns]")).error.estimate == 0
    with pytest.raises(ValueError, match="'1'"):
        kb.holdout([1, "1"], [1, 1])


@pytest.mark.parametrize(
    "values",
    [
        [None, "a"],
        ["", "a"],
        [np.nan, 1],
        [decimal.Decimal("NaN"), 1],
        np.ma.masked_array([1, 2], [True, False]),
        pd.to_datetime([None, "2020-01-01"]),
        pd.to_datetime([None, "2020-01-01"], utc=True),
        pd.to_timedelta([None, "1s"]),
        *(pd.Series([None, 1], dtype=kind) for kind in ("Int64", "boolean", "string", "category")),
    ],
)
def test_every_kind_of_missing_value_is_refused(values):
    for call in (lambda: kb.holdout(values, values), lambda: kb.holdout([1, 1], [1, 1], groups=values)):
        with refused("missing-value", " 1:"):
            call()


def test_frames_of_each_library_go_in_and_only_the_columns_in_use_are_read():
    columns = {"site": ["a", "a", "b"], "label": [1, 0, 0], "prediction": [1.0, 1.0, 0.0]}
    unused = {"tokens": [[1], [2, 3], []]}
    frames = [pd.DataFrame(columns | unused), columns | unused, pd.DataFrame(columns).to_records(index=False)]
    assert all(counts(kb.holdout(frame)) == (1, 3) for frame in frames)
    polars = pytest.importorskip("polars")
    assert counts(kb.holdout(polars.DataFrame(columns | unused))) == (1, 3)
    with refused("missing-value", "'label'"):
        kb.holdout(polars.DataFrame(columns | {"label": [1, None, 0]}))


def test_an_index_is_a_column_and_never_misaligns_rows():
    frame = pd.DataFrame({"subject": [101, 102, 103], "n": 40, "errors": [3, 5, 2]})
    for indexed in (
        frame.set_index("subject"),
        frame.set_index(["n", "subject"]),
        frame.set_index("subject", drop=False),
    ):
        assert [task.name for task in kb.holdout(indexed).tasks] == ["101", "102", "103"]
    y = pd.Series([0, 1] * 20)
    with refused(None, "reindex_like"):
        kb.holdout(y, y[::-1])
    assert kb.holdout(y[10:], pd.Series(y[10:].to_numpy())).error.estimate == 0


def test_a_frame_is_checked_as_a_file_is():
    once = pd.DataFrame({"id": range(50), "label": [0, 1] * 25, "prediction": [0, 1] * 25})
    for frame, column in [
        (pd.concat([once.assign(trial=run) for run in range(3)]), "id"),
        (once.assign(phase=["train"] * 40 + ["test"] * 10), "phase"),
        (once.assign(part=[None] + ["train"] * 39 + ["test"] * 10), "part"),
        (once.assign(is_train=True), "is_train"),
    ]:
        with pytest.raises(ValueError, match=f"'{column}'"):
            kb.holdout(frame)
    assert kb.holdout(pd.concat([once] * 3), groups="id").tasks[0].samples == 50
    rates = pd.DataFrame({"subject": list("abc"), "top1": [0.75, 0.5, 1]})
    bound = kb.next_task_bound(rates, errors="top1", measure="accuracy")
    assert bound == pytest.approx(kb.next_task_bound([0.25, 0.5, 0]), rel=1e-9)
    with refused("missing-column", "'top1'"):
        kb.next_task_bound(rates)


def test_few_shot_episodes_go_in_unedited(tmp_path, calculator):
    right = np.random.default_rng(0).binomial(75, [[0.7], [0.6]], (2, 60))
    ours, theirs = (right / 75).astype(np.float32)
    frame = pd.DataFrame({"episode": range(60), "ours": ours, "theirs": theirs})
    frame.to_csv(tmp_path / "t.csv", index=False)
    command = (
        "holdout --errors-column ours --against theirs --measure accuracy --samples 75 --held-out --table"
    )
    expected = calculator(command, tmp_path / "t.csv")
    assert expected["gain"]["estimate"] == pytest.approx((right[0] - right[1]).mean() / 75)
    stated = dict(measure="accuracy", samples=75, held_out=True)
    for found in (
        kb.holdout(frame, errors="ours", against="theirs", **stated),
        kb.holdout(errors=ours, against=theirs, **stated),
        kb.holdout(errors=right[0], against=right[1], **stated | dict(measure="correct")),
    ):
        assert all(found.to_dict()[key] == expected[key] for key in ("error", "gain", "next_task"))
    bare = calculator("holdout --errors 25 --samples 25")["error"]
    assert bare["lower"] == pytest.approx(0.025 ** (1 / 25)) == kb.holdout(errors=25, samples=25).error.lower


def test_every_view_shows_the_rivals_and_the_gains():
    random = np.random.default_rng(0)
    y, task = random.integers(0, 2, 3000), np.arange(3000) % 3
    ours, good, bad = (np.where(random.random(3000) < rate, 1 - y, y) for rate in (0.15, 0.05, 0.3))
    found = pickle.loads(pickle.dumps(kb.holdout(y, ours, task, {"_good": good, "$b&d$": bad})))
    assert [(each.name, each.gain.verdict) for each in found.rivals] == [
        ("_good", "worse"),
        ("$b&d$", "better"),
    ]
    assert found.rivals[1].error.estimate == np.mean(bad != y)
    gains = [np.mean(((bad != y) * 1 - (ours != y))[task == at]) for at in range(3)]
    assert found.to_frame()["gain over $b&d$"].tolist() == pytest.approx(gains)
    for view, name in [
        (repr(found), "$b&d$"),
        (found.to_latex(), r"\$b\&d\$"),
        (found._repr_html_(), "$b&amp;d$"),
    ]:
        assert name in view and all(f"{gain:.3f} " in view for gain in gains)
    figure = found.plot().figure
    figure.canvas.draw()
    assert any(sorted(line.get_xdata()) == pytest.approx(sorted(gains)) for line in figure.axes[1].lines)
    assert [each.get_text() for each in figure.axes[0].get_legend().get_texts()][1:] == ["_good", r"\$b&d\$"]
    wins, losses = np.sum((ours == y) & (bad != y)), np.sum((ours != y) & (bad == y))
    p_value = kb.holdout(y, ours, against=[good, bad]).rivals[1].gain.p_value
    assert p_value == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, rel=1e-9)


def test_each_task_has_scipys_interval():
    random = np.random.default_rng(1)
    samples = np.round(10 ** random.uniform(0.5, 7, 300))
    errors = np.clip(np.round(samples * random.beta(0.3, 0.6, 300)), 1, samples - 1)
    frame = kb.holdout(errors=errors, samples=samples).to_frame()
    assert np.allclose(frame.upper, stats.beta.isf(0.025 / 300, errors + 1, samples - errors), 1e-8, 0)
    assert np.allclose(frame.lower, stats.beta.ppf(0.025 / 300, errors, samples - errors + 1), 1e-8, 1e-14)


def test_few_shot_episodes_give_a_short_table_and_figure():
    right = np.random.default_rng(0).binomial(75, [0.7, 0.68, 0.6], size=(600, 3))
    frame = pd.DataFrame(right / 75, columns=["ours", "protonet", "maml"])
    found = kb.holdout(
        frame, errors="ours", against=["protonet", "maml"], measure="accuracy", samples=75, held_out=True
    )
    rows = [line for line in found.to_latex().splitlines() if " & " in line]
    gains = (right[:, :1] - right[:, 1:]).mean(axis=0) / 75
    assert len(rows) == 6
    assert [float(cell.split()[0]) for cell in rows[4].split(" & ")[3:]] == pytest.approx(gains, abs=1e-3)
    assert [each.get_text() for each in found.plot().get_yticklabels()] == ["mean", "a new task"]
    assert len(found.to_frame()) == 600
