import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from refusals import refused
from samples import separable
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.cluster import Birch
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_digits, load_svmlight_file
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC

import kernbound as kb

IMAGES, DIGITS = load_digits(return_X_y=True)
X, Z = IMAGES[:300] / 16, IMAGES[300:500] / 16
ODD, ODD_TEST = DIGITS[:300] % 2, DIGITS[300:500] % 2


def from_training(certificate):
    return [row.bound for row in certificate if row.risk is not None and row.bound not in ("holdout", "best")]


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, scipy.sparse.csr_matrix, pd.DataFrame])
@pytest.mark.parametrize(
    "model",
    [
        SVC(gamma=0.1),
        SVC(kernel="poly", gamma=0.1, coef0=1),
        NuSVC(nu=0.3, gamma=0.1),
        LinearSVC(C=0.1),
        RidgeClassifier(),
        make_pipeline(Normalizer(), SVC(kernel="linear")),
    ],
)
def test_errors_and_values_are_scikit_learns(model, form, classes):
    y, z = np.array(list("dcba"))[DIGITS[:300] % classes], np.array(list("dcba"))[DIGITS[300:500] % classes]
    model.fit(form(X), y)
    task = kb.certify(model, form(X), y, test=(form(Z), z)).tasks[0]
    assert (task.train_errors, task.test_errors) == (
        (model.predict(form(X)) != y).sum(),
        (model.predict(form(Z)) != z).sum(),
    )
    if classes == 2:
        np.testing.assert_allclose(
            kb.decision_values(model, form(Z)), model.decision_function(form(Z)), atol=1e-10
        )


@pytest.mark.parametrize("classes", [2, 4])
def test_a_precomputed_kernel_gives_what_its_points_do(classes):
    y, z = DIGITS[:300] % classes, DIGITS[300:500] % classes
    gram, across = rbf_kernel(X, gamma=0.1), rbf_kernel(Z, X, gamma=0.1)
    direct = kb.certify(SVC(gamma=0.1).fit(X, y), X, y, test=(Z, z))
    table = kb.certify(SVC(kernel="precomputed").fit(gram, y), gram, y, test=(across, z))
    assert table.tasks[0].kept - direct.tasks[0].kept in (0, 1)  # for the longest row
    assert table["holdout"].risk == direct["holdout"].risk
    model = SVC(kernel="precomputed").fit(gram, y)
    assert (
        kb.certify(model, gram, y, test=(across.astype(np.float32), z))["holdout"].risk
        == direct["holdout"].risk
    )
    assert classes > 2 or table["pac-bayes"].risk == pytest.approx(direct["pac-bayes"].risk, rel=1e-3)


def test_files_arrays_and_scores_agree_with_the_calculator(root, calculator):
    model, train, test = (root / f"examples/digits/2v3.{ending}" for ending in ("model", "train", "test"))
    expected = calculator("certify --cost 1 --kernels 5", "--model", model, "--train", train, "--test", test)
    table = kb.certify(model, train, test=test, cost=1, kernels=5)
    assert [row.to_dict() for row in table] == expected["rows"]
    assert any("Giving cost=C" in note for note in kb.certify(model, train).notes)
    assert pickle.loads(pickle.dumps(table)).best.risk == table.best.risk

    points, y = load_svmlight_file(str(train))
    points, signs = points.toarray(), np.where(y == 3, 1, -1)
    svc = SVC(gamma=2.0**-10).fit(points, y)
    own = kb.certify(svc, points, y)
    alpha, bias = svc.dual_coef_[0], svc.intercept_[0]
    norm = np.sqrt(alpha @ rbf_kernel(svc.support_vectors_, gamma=2.0**-10) @ alpha)
    for same in (
        kb.Task(
            kb.Expansion(alpha, bias, support_vectors=svc.support_vectors_, kernel="rbf", gamma=2.0**-10),
            points,
            signs,
        ),
        kb.Scores(svc.decision_function(points), y == 3, weight_norm=norm, bias=bias, kernel_bound=1),
        kb.Scores(svc.decision_function(points) / np.sqrt(2 * (norm**2 + bias**2)), signs, normalised=True),
    ):
        assert kb.certify(same)["sharp-multitask"].risk == pytest.approx(
            own["sharp-multitask"].risk, rel=1e-6
        )


@pytest.mark.parametrize(
    ("model", "family", "kernels", "costs"),
    [
        (SVC(), "gaussian", 1, 1),
        (SVC(gamma="auto"), None, 1, 1),
        (make_pipeline(StandardScaler(), SVC(gamma=0.01)), "gaussian-diagonal:64", 1, 1),
        (GridSearchCV(SVC(), {"C": [1, 10], "gamma": [0.01, 0.1, 1]}, cv=2), None, 3, 2),
        (GridSearchCV(SVC(), {"gamma": [0.1, "scale"]}, cv=2), "gaussian", 1, 1),
        (
            GridSearchCV(
                make_pipeline(StandardScaler(), SVC(gamma=0.1)),
                {"standardscaler": [StandardScaler(), "passthrough"]},
                cv=2,
            ),
            "gaussian-diagonal:64",
            1,
            1,
        ),
        (make_pipeline(Normalizer(), GridSearchCV(SVC(), {"gamma": [1, 2]}, cv=2)), None, 2, 1),
    ],
)
def test_what_the_object_shows_is_paid_for(model, family, kernels, costs):
    table = kb.certify(model.fit(X, ODD), X, ODD)
    assert (table.family, table.kernels, table.costs) == (family, kernels, costs)
    assert (table["support-vectors"].risk is not None) == (family is None)
    assert ("pac-bayes" in from_training(table)) == (family is None)


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(PCA(10), SVC(gamma=0.1)),
        make_pipeline(StandardScaler(), LogisticRegression()),
        make_pipeline(StandardScaler(copy=False), Normalizer(), SVC(gamma=0.1)),
        SVC(kernel="poly"),
        SVC(kernel="sigmoid", gamma=0.01),
        GridSearchCV(SVC(), {"kernel": ["linear", "rbf"]}, cv=2),
        RandomForestClassifier(5, random_state=0),
    ],
)
def test_what_cannot_be_paid_for_leaves_only_the_test_set(model):
    points = X.copy()
    table = kb.certify(model.fit(X.copy(), ODD), points, ODD, test=(Z.copy(), ODD_TEST))
    assert not from_training(table) and "pick_to_learn" in table["pac-bayes"].note
    assert table.best.risk == pytest.approx(
        kb.test_set_bound((model.predict(Z.copy()) != ODD_TEST).sum(), 200)
    )
    assert (points == X).all()


def test_several_tasks_and_careless_input():
    svc = SVC().fit(X, ODD)
    other = kb.Task(SVC().fit(Z, ODD_TEST), Z, ODD_TEST)
    assert kb.certify([kb.Task(svc, X, ODD), other]).sharing == "apart"
    search = GridSearchCV(SVC(), {"gamma": [0.01, 0.1, 1]}, cv=2).fit(X, ODD)
    listed, counted = (
        kb.certify(search, X, ODD, family=each)["support-vectors"] for each in ("finite:3", None)
    )
    assert listed.risk == counted.risk < 1
    scaled = [
        kb.Task(make_pipeline(StandardScaler(), SVC()).fit(X[:size], ODD[:size]), X[:size], ODD[:size])
        for size in (200, 300)
    ]
    for call, cause in [
        (lambda: kb.certify(scaled), ["shared-samples"]),
        (
            lambda: kb.certify(svc, X, ODD, test=((X[:99] / 3).astype(np.float32) * 3, ODD[:99])),
            ["shared-samples"],
        ),
        (lambda: kb.certify(svc, X[:250], ODD[:250], test=(X[250:], ODD[250:])), [None, "300", "250"]),
        (lambda: kb.certify(svc, X, ODD, family="finite:3"), ["wrong-family", "finite:3"]),
        (lambda: kb.certify(search, X, ODD, family="finite:2"), ["wrong-family", "finite:2", "3"]),
        (
            lambda: kb.certify(kb.Scores(svc.decision_function(X) / 9, ODD)),
            ["missing-input", "normalised=True"],
        ),
        (lambda: kb.certify(SVC(kernel="precomputed").fit(X @ X.T, ODD), X, ODD), [None, "(300, 64)"]),
        (lambda: kb.next_task_bound(np.zeros((10, 20))), [None, "(10, 20)"]),
        (lambda: kb.compression_bound([[1], [2]], [10, 20]), [None, "kept", "(2, 2)"]),
        (lambda: kb.certify(svc, X[:, :9], ODD), [None, "9", "64"]),
        (lambda: kb.certify(svc, X, ODD + 1), [None, "2", "[0, 1]"]),
        (lambda: kb.certify(svc, X * np.nan, ODD), [None, "NaN"]),
        (lambda: kb.certify(SVR().fit(X, ODD), X, ODD), [None, "SVR"]),
        (lambda: kb.certify(SVC(), X, ODD), [None, "SVC", "train_and_certify"]),
    ]:
        with refused(*cause):
            call()
    with pytest.warns(UserWarning):
        assert (
            kb.certify(SVC(gamma=0.1, C=100).fit(X, ODD), X, ODD, cost=1e-3)["support-vectors"].risk is None
        )


@pytest.mark.parametrize(
    "model",
    [
        SVC(kernel="poly"),
        make_pipeline(StandardScaler(), LinearSVC(C=0.01)),
        make_pipeline(PCA(10), LogisticRegression()),
        OneVsRestClassifier(SVC()),
        CalibratedClassifierCV(SVC(), ensemble=False),
        make_pipeline(Birch(n_clusters=None), SVC()),
        make_pipeline(make_column_transformer((MinMaxScaler(), [1, 2])), RidgeClassifier()),
        GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1]}, cv=2),
    ],
)
def test_a_split_after_fitting_is_refused(model):
    model.fit(X, ODD)
    for train, test in (((X[:200], ODD[:200]), (X[200:], ODD[200:])), ((Z, ODD_TEST), (X, ODD))):
        with refused(None, "300", "200"):
            kb.certify(model, *train, test=test)


def test_weights_and_frozen_steps_are_no_leak():
    def weighted(weight):
        model = make_pipeline(StandardScaler(), SVC())
        return model.fit(X, ODD, standardscaler__sample_weight=np.full(300, weight))

    assert not kb.certify(weighted(1 + 1e-12), X, ODD, test=(Z, ODD_TEST)).warnings
    assert kb.certify(weighted(3), X, ODD, test=(Z, ODD_TEST)).best.risk < 0.2
    frozen = pytest.importorskip("sklearn.frozen").FrozenEstimator
    model = make_pipeline(frozen(PCA(5).fit(IMAGES[500:1000])), SVC()).fit(X, ODD)
    with pytest.raises(ValueError, match="verify=False"):
        kb.certify(model, X, ODD, test=(Z, ODD_TEST))
    assert kb.certify(model, X, ODD, test=(Z, ODD_TEST), verify=False).split == "unconfirmed"


def test_swapped_halves_are_found_by_their_support_vectors():
    with refused("shared-samples", "support vectors"):
        kb.certify(SVC(kernel="poly").fit(Z, ODD_TEST), X[:200], ODD[:200], test=(Z, ODD_TEST))


def test_pick_to_learn_refuses_what_it_cannot_retrain():
    frozen = pytest.importorskip("sklearn.frozen").FrozenEstimator
    for learner in (frozen(SVC().fit(X, ODD)), make_pipeline(frozen(PCA(5).fit(X)), SVC())):
        with pytest.raises(ValueError, match="FrozenEstimator"):
            kb.pick_to_learn(learner, X, ODD)


PEAK_GROWTH = """
import re, sys
import numpy as np, kernbound as kb
def peak():  # ru_maxrss would start at the peak of the process that started this one
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
points = np.random.default_rng(0).standard_normal((20_000, 500), dtype=sys.argv[1])
points.setflags(write=False)
model = kb.Expansion([1.0], support_vectors=np.eye(1, 500), kernel="linear")
before = peak()
kb.certify(model, points, np.sign(points[:, 0]), threads=1)
print((peak() - before) / points.nbytes)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_a_large_array_is_not_copied(dtype):
    """By the memory of a whole process, which unlike tracemalloc counts what C++ allocates."""
    assert float(subprocess.check_output([sys.executable, "-c", PEAK_GROWTH, dtype])) < 0.5


def test_floats_give_what_their_doubles_do():
    model = RidgeClassifier().fit(X, ODD)
    assert kb.certify(model, X.astype(np.float32), ODD).to_dict() == kb.certify(model, X, ODD).to_dict()


def test_pick_to_learn_around_an_estimator():
    labels = pd.Series(np.array(list("abc"))[DIGITS[:300] % 3], index=range(300, 0, -1))
    frame = pd.DataFrame(X, index=labels.index)
    learner = make_pipeline(StandardScaler(), SVC(C=10))
    picked = kb.pick_to_learn(learner, frame, labels, seed=None)
    assert not hasattr(learner, "classes_") and picked.finished
    assert set(np.flatnonzero(picked.model.predict(frame) != labels)) <= set(picked.kept)
    assert picked.risk == kb.compression_bound(len(picked.kept), 300)
    rows = np.union1d(picked.kept, np.arange(0, 300, 7))
    again = kb.pick_to_learn(learner, frame.iloc[rows], labels.iloc[rows], seed=None)
    assert rows[again.kept].tolist() == picked.kept.tolist()
    first, second = (kb.pick_to_learn(SGDClassifier(), [(X, ODD), (Z, ODD_TEST)], rounds=5) for _ in range(2))
    assert (first.model[1].coef_ == second.model[1].coef_).all() and first.rounds == 5
    with refused("shared-samples"):
        kb.pick_to_learn(learner, [(X, ODD), (X, 1 - ODD)])


@pytest.mark.parametrize("model", [SVC(kernel="linear"), LogisticRegression()])
def test_a_pilot_shows_the_spread_of_its_normalised_weights(model):
    sets = [separable(100, seed=seed) for seed in range(6)]
    tasks = [kb.Task(clone(model).fit(*sets[at]), *sets[at], test=sets[at + 3]) for at in range(3)]
    weights = np.array([np.r_[task.model.coef_[0], task.model.intercept_] for task in tasks])
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    plan = kb.plan_from_pilot(tasks, risk=0.3)
    assert plan.spread == pytest.approx(np.sqrt(weights.var(axis=0).sum()))
    assert plan["shared-mean"].samples < plan["sharp-multitask"].samples
    typed = kb.plan_from_pilot(tasks, risk=0.3, spread=0.5)
    assert (typed.spread, typed.study_spread) == (None, 0.5)
