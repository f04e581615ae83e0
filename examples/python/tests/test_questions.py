import math
import pickle
import signal
import threading
from fractions import Fraction

import numpy as np
import pytest
from refusals import refused

import kernbound as kb

PROBLEM = kb.Problem(family=kb.sparse_combinations(5, 1000), margin=0.1)
OPTIONS = " --family sparse:5:1000 --margin 0.1"


@kb.own_bound(name="<hoeffding>")
def hoeffding(x, level=0):
    return level + (-x.log_delta / (2 * x.tasks * x.samples)) ** 0.5


def test_answers_are_the_calculators(calculator):
    bound = kb.sharp_multitask(PROBLEM)
    for command, answer in {
        "samples --bound sharp-multitask --tasks 100 --epsilon 0.1": kb.required_samples(
            bound, tasks=100, epsilon=0.1
        ),
        "epsilon --bound svm --samples 1e5": kb.guaranteed_epsilon(kb.svm(PROBLEM), samples=1e5),
        "delta --bound cortes --samples 1e7 --epsilon 0.1": kb.guaranteed_log_delta(
            kb.cortes(PROBLEM), samples=10**7, epsilon=0.1
        ),
        "tasks --bound environment --epsilon 0.1": kb.required_tasks(kb.environment(PROBLEM), epsilon=0.1),
        "samples --bound sharp-unequal --sizes 2:3 --epsilon 0.1": kb.required_samples(
            kb.sharp_unequal(PROBLEM, sizes=[2, 3]), epsilon=0.1
        ),
        "samples --bound floor-learner --epsilon 0.1": kb.floor_samples(
            kb.floor_learner(PROBLEM), epsilon=0.1
        ),
        "compare --tasks 100 --epsilon 0.1": kb.compare(PROBLEM, tasks=100, epsilon=0.1),
        "plan --bound svm-lifelong --task-cost 9 --budget 1e6": kb.best_plan(
            kb.svm_lifelong(PROBLEM), task_cost=9, budget=1e6
        ),
    }.items():
        assert answer.to_dict() == calculator(command + OPTIONS)
        assert repr(pickle.loads(pickle.dumps(answer))) == repr(answer)
    assert (
        kb.log_family_cover(PROBLEM, radius=0.1)
        == calculator("cover --lemma 2 --family sparse:5:1000 --radius 0.1")["log_cover"]
    )
    assert kb.__version__ == calculator("pdim --family fixed")["version"]
    assert pickle.loads(pickle.dumps(bound)).problem.family.name == "sparse:5:1000"


def test_arrays_broadcast_and_round_to_the_safe_side():
    bound = kb.multitask(kb.Problem(family="pdim:10", margin=5e-6))
    epsilons = np.linspace(0.1, 0.2, 7)
    found = kb.required_samples(bound, tasks=[[1], [5]], epsilon=epsilons)
    assert found.shape == (2, 7)
    for near, epsilon in zip(found[1].tolist(), epsilons, strict=True):
        assert math.nextafter(near, 0) < kb.required_samples(bound, tasks=5, epsilon=epsilon).value <= near
    assert kb.required_tasks(kb.sharp_lifelong(PROBLEM), samples=[10, 1e6], epsilon=0.1)[0] == math.inf


def test_huge_counts_stay_on_the_safe_side_in_sweeps_and_frames():
    problem = kb.Problem(family="pdim:10", margin=1e-9)
    bounds = kb.multitask(problem), kb.floor_multitask(problem)
    curves = kb.sweep(*bounds, solve="samples", over="epsilon", start=1e-3, stop=0.2, points=20)
    exact, frame = curves.to_dict(), curves.to_frame()
    assert None in exact["multitask"] and frame["multitask"].tolist() == exact["multitask"]
    assert all(
        near >= count
        for near, count in zip(curves["multitask"].tolist(), exact["multitask"], strict=True)
        if count
    )
    assert all(
        near <= count
        for near, count in zip(curves["floor-multitask"].tolist(), exact["floor-multitask"], strict=True)
    )
    assert 0.99e30 < kb.floor_samples(bounds[1], epsilon=[1e-9]).item() <= 10**30
    table = kb.compare(kb.Problem(family="pdim:10", margin=1e-5), tasks=10, epsilon=0.1)
    assert table.to_frame().loc["multitask", "multi_task"] == table["multitask"].multi_task > 2**53
    assert kb.test_set_bound(0, 1000, log_delta=-1000) == pytest.approx(1 - math.exp(-1))


def test_an_array_is_the_same_on_any_number_of_threads():
    bound = kb.multitask(kb.Problem(family="pdim:10", margin=0.1))
    epsilons = np.linspace(0.01, 0.1, 5000)
    alone = [kb.required_samples(bound, tasks=10, epsilon=each).value for each in epsilons]
    assert alone[-1] == 19929541271
    for threads in (1, 3, None):
        assert kb.required_samples(bound, tasks=10, epsilon=epsilons, threads=threads).tolist() == alone


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: kb.Problem(family="sparse:5"), ["out-of-range", "sparse:K:N"]),
        (lambda: kb.Problem(delta=2), ["out-of-range", "delta"]),
        (
            lambda: kb.required_samples(kb.multitask(PROBLEM), tasks=1.5, epsilon=0.1),
            ["out-of-range", "tasks", "1.5"],
        ),
        (
            lambda: kb.required_samples(kb.multitask(PROBLEM), epsilon=[0.1, np.nan]),
            ["out-of-range", "epsilon", "nan"],
        ),
        (lambda: kb.required_samples(kb.mohri(PROBLEM), epsilon=[0.1]), ["not-covered", "mohri"]),
        (
            lambda: kb.required_samples(kb.multitask(kb.Problem(family="fixed")), epsilon=0.1),
            ["missing-input", "margin"],
        ),
        (lambda: kb.required_samples(kb.floor_multitask(PROBLEM), epsilon=0.1), [None, "floor_samples"]),
        (lambda: kb.guaranteed_epsilon(kb.multitask(PROBLEM), samples=[2**53 + 1]), [None, "samples"]),
        (lambda: kb.sharp_unequal(PROBLEM), ["missing-input", "sizes"]),
        (
            lambda: kb.required_samples(kb.multitask(PROBLEM), epsilon=[0.1], threads=0),
            ["out-of-range", "threads"],
        ),
        (
            lambda: kb.required_samples(kb.multitask(PROBLEM), epsilon=[0.1], threads=-1),
            ["out-of-range", "-1", "1,024"],
        ),
        (
            lambda: kb.required_samples(kb.multitask(PROBLEM), epsilon=[0.1], threads=True),
            ["out-of-range", "True"],
        ),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with refused(*cause):
        call()


def test_a_bound_of_ones_own():
    bound = hoeffding(PROBLEM, level=0.25)
    assert kb.required_samples(bound, tasks=10, epsilon=0.26).value == 1498  # ln(20) / (20 * 0.01^2) = 1497.9
    assert kb.required_tasks(bound, samples=100, epsilon=0.26).value == 150
    assert kb.guaranteed_log_delta(bound, tasks=10, samples=100, epsilon=0.5).value == pytest.approx(-125)
    assert (
        kb.sweep(bound, solve="samples", over="tasks", start=1, stop=10, points=2, epsilon=0.26)[
            "<hoeffding>"
        ][1]
        == 1498
    )
    table = kb.compare(PROBLEM, hoeffding(PROBLEM), tasks=100, epsilon=0.1)
    assert table["<hoeffding>"].impossible and table.best == "sharp-multitask"
    assert "&lt;hoeffding&gt;" in table._repr_html_()

    third = kb.Interval(1) / 3
    assert Fraction(third.lower) < Fraction(1, 3) < Fraction(third.upper)
    inverted = kb.own_bound(gives="log_delta")(lambda x: -2 * x.samples * x.epsilon**2)(PROBLEM)
    assert kb.required_samples(inverted, epsilon=0.1).value == 150
    pair = [hoeffding(PROBLEM, level=level, name=str(level)) for level in (0, 0.25)]
    assert "0.25" in kb.sweep(*pair, solve="epsilon", over="samples", start=10, stop=100)
    with pytest.raises(TypeError, match="Problem"):
        kb.compare(PROBLEM, hoeffding, epsilon=0.1)
    with pytest.raises(TypeError, match="NoneType"):
        kb.required_samples(kb.own_bound()(lambda x: None)(PROBLEM), epsilon=0.1)
    with pytest.raises(TypeError, match="sqrt"):
        kb.required_samples(kb.own_bound()(lambda x: math.sqrt(1 / x.samples))(PROBLEM), epsilon=0.1)


def test_tables_go_to_pandas_latex_and_matplotlib():
    table = kb.compare(PROBLEM, tasks=100, epsilon=0.1)
    assert table.to_frame().loc["sharp-multitask", "multi_task"] == 11228
    assert "& 11,228 &" in table.to_latex()
    bound = kb.svm(PROBLEM)
    curves = kb.sweep(
        bound, solve="samples", over="tasks", start=1, stop=100, points=3, epsilon=0.1, shared_and_apart=True
    )
    assert curves.to_frame().loc[100].tolist() == [2437, 51418]
    assert [line.get_ydata()[-1] for line in curves.plot().lines] == [2437, 51418]
    assert "51,418" in pickle.loads(pickle.dumps(curves)).to_latex()


def test_a_long_call_lets_other_threads_run_and_stops_at_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts without it
    started = threading.Event()
    thread = threading.Thread(target=lambda: started.wait() and signal.raise_signal(signal.SIGINT))
    thread.start()
    shown = []
    with pytest.raises(KeyboardInterrupt):
        kb.required_samples(
            kb.sharp_multitask(PROBLEM),
            epsilon=np.full(10**7, 0.1),
            progress=lambda done: (shown.append(done), started.set()),
        )
    thread.join()
    assert shown[-1] < 1


def test_tasks_that_share_a_mean_and_regression(calculator):
    problem = kb.Problem(family="fixed", margin=0.1, spread=0.3, rank=5, linear_features=384)
    table = kb.compare(problem, tasks=100, epsilon=0.1)
    assert (table["shared-mean"].multi_task, table["shared-subspace"].multi_task) == (1692, 2317)
    bound = kb.shared_mean(problem)
    curve = kb.sweep(
        bound, solve="samples", over="spread", start=0.3, stop=1, points=2, tasks=100, epsilon=0.1
    )
    assert curve["shared-mean"].tolist() == [1692, 10354]
    loss = kb.Problem(family="fixed", lipschitz=10)
    assert kb.required_samples(kb.sharp_multitask(loss), tasks=100, epsilon=0.1).value == 20499
    assert (
        kb.compare(loss, tasks=100, epsilon=0.1).to_dict()["rows"]
        == calculator("compare --family fixed --lipschitz 10 --tasks 100 --epsilon 0.1")["rows"]
    )
    with refused("not-covered", "sharp-multitask"):
        kb.required_samples(kb.svm(loss), epsilon=0.1)
    with refused("inputs-conflict", "lipschitz"):
        kb.Problem(family="fixed", margin=0.1, lipschitz=10)


def test_a_sweep_with_no_answers_says_why():
    bound = kb.multitask(kb.Problem(family="fixed", margin=0.1))
    with pytest.warns(UserWarning, match="multitask"):
        curve = kb.sweep(bound, solve="epsilon", over="samples", start=1, stop=100, points=3)
    assert curve.to_dict() == {"samples": [1, 10, 100], "multitask": [None] * 3}


@kb.own_bound(shares="subspace", scope="shared_or_apart", origin="published", citation="doe2030")
def by_rank(x, scale):
    dimensions = x.problem.rank if x.problem.sharing == "shared" else 10**4
    return kb.sqrt(scale * x.problem.top_eigenvalue * dimensions / x.samples)


def test_a_bound_of_ones_own_reads_the_problem_and_has_its_class():
    problem = kb.Problem(family="fixed", margin=0.1, rank=5)
    bound = by_rank(problem, scale=1.001)
    curve = kb.sweep(bound, solve="samples", over="rank", start=1, stop=7, points=2, epsilon=0.1)
    assert curve["by_rank"].tolist() == [101, 701]
    table = kb.compare(problem, bound, by_rank(problem, scale=0.5, name="too low"), tasks=100, epsilon=0.1)
    row = table["by_rank"]
    assert (row.multi_task, row.floor, row.origin) == (501, "floor-shared-subspace", "published")
    assert (row.impossible, row.proved_saving, table["too low"].impossible) == (False, None, True)
    assert r"by\_rank~\cite{doe2030}" in table.to_latex()
    negative = kb.own_bound(origin="published")(lambda x: 1 / x.samples - 0.25)(problem)
    with refused("out-of-range", "-0.2"):
        kb.required_samples(negative, epsilon=0.1)


def test_a_break_even_and_chosen_rows_are_the_calculators(calculator):
    point = kb.break_even(kb.maurer_kernels(PROBLEM), kb.cortes(PROBLEM), epsilon=0.1)
    assert point.to_dict() == calculator(
        "tasks --bound maurer-kernels --beats cortes --epsilon 0.1" + OPTIONS
    )
    table = kb.compare(PROBLEM, tasks=100, epsilon=0.1, bound=["cortes", "one-pass"])
    assert [row.bound for row in table] == ["cortes", "one-pass"]
    assert table.to_dict() == calculator(
        "compare --bound cortes,one-pass --tasks 100 --epsilon 0.1" + OPTIONS
    )


def test_a_comparisons_plot_passes_through_its_table():
    problem = kb.Problem(family="fixed", margin=0.1, spread=0.3)
    table = pickle.loads(pickle.dumps(kb.compare(problem, tasks=100, epsilon=0.1)))
    lines = {line.get_label(): line for line in table.plot().lines}
    for label, name in {
        "shared-mean": "shared-mean",
        "Maurer (2006b)": "maurer-graph",
        "floor": "floor-shared-mean",
    }.items():
        for how, column in {"shared": "multi_task", "apart": "apart"}.items():
            drawn = np.interp(100, *lines.pop(f"{label}, {how}").get_data())
            assert drawn == pytest.approx(getattr(table[name], column), rel=0.01)
    assert not lines
    new_task = kb.compare(PROBLEM, samples=10**6, epsilon=0.1)
    curve = new_task.plot(rows=["svm-lifelong"]).lines[0].get_data()
    assert np.interp(10**6, *curve) == pytest.approx(new_task["svm-lifelong"].tasks, rel=0.01)
