"""A careless use gets an objection, and an honest one none: any warning that is not expected fails a test."""

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from refusals import refused
from samples import coin_flips, reviews, separable
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier, VotingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, PolynomialFeatures
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier

import kernbound as kb

X, Y = separable(300)
TEST = separable(200, seed=1)
NOISE, COINS = coin_flips(450)


def text_model():
    return make_pipeline(CountVectorizer(), LogisticRegression(C=10))


@pytest.mark.parametrize(
    ("model", "points"),
    [
        (DecisionTreeClassifier(), NOISE),
        (RandomForestClassifier(15), NOISE),
        (text_model(), [f"word{number}" for number in range(450)]),
    ],
)
def test_a_model_that_saw_its_test_set_is_refitted(model, points):
    model.fit(points, COINS)
    result = kb.certify(model, points[:300], COINS[:300], test=(points[300:], COINS[300:]))
    wrong = int((result.model.predict(points[300:]) != COINS[300:]).sum())
    assert result.split == "refitted" and repr(result).startswith("Refitted")
    assert result.best.risk == pytest.approx(scipy.stats.beta.isf(0.05, wrong + 1, 150 - wrong))
    assert result.tasks[0].test_errors < 15 and result.tasks[0].refit_test_errors == wrong
    pilot = kb.plan_from_pilot(model, points[:300], COINS[:300], test=(points[300:], COINS[300:]), risk=0.2)
    assert pilot.split == "refitted" and pilot.test_sets.samples is None and not pilot.rows


def test_a_fit_with_weights_gets_the_risk_of_the_worse_model():
    model = LogisticRegression().fit(X, Y, sample_weight=np.where(Y, 1e-4, 1))
    result = kb.certify(model, X, Y, test=TEST)
    wrong = int((model.predict(TEST[0]) != TEST[1]).sum())
    assert result.tasks[0].test_errors == wrong > 5 * result.tasks[0].refit_test_errors
    assert result.best.risk == pytest.approx(scipy.stats.beta.isf(0.05, wrong + 1, 200 - wrong))


def test_a_search_that_was_won_on_all_the_data_is_run_again():
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), {"max_depth": [1, 2]}, cv=2).fit(X, Y)
    assert kb.certify(search, X, Y, test=TEST).split == "confirmed"
    search.best_estimator_ = DecisionTreeClassifier(random_state=0, max_features=1, max_depth=1).fit(X, Y)
    assert kb.certify(search, X, Y, test=TEST).split == "refitted"


def test_a_search_that_needs_its_groups_is_checked_by_its_winner():
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), {"max_depth": [None]}, cv=GroupKFold(3))
    for fitted_on, split in ((450, "refitted"), (300, "unconfirmed")):
        search.fit(NOISE[:fitted_on], COINS[:fitted_on], groups=np.arange(fitted_on) // 5)
        result = kb.certify(search, NOISE[:300], COINS[:300], test=(NOISE[300:], COINS[300:]))
        assert result.split == split and result.best.risk > 0.45


def test_test_scores_on_another_scale_are_not_taken_for_margins():
    scores = (X[:, 0] - 2) / 40
    for factor, has_rows in ((1, True), (6, False)):
        pilot = kb.Scores(scores, Y, normalised=True, test=(factor * (TEST[0][:, 0] - 2) / 40, TEST[1]))
        assert bool(kb.plan_from_pilot(pilot, risk=0.3).rows) == has_rows
    refuted = kb.Scores(scores, Y, weight_norm=1, bias=0, kernel_bound=1, test=(TEST[0][:, 0] - 2, TEST[1]))
    assert [row.bound for row in kb.certify(refuted) if row.risk] == ["holdout", "best"]
    model, bound = SVC(kernel="linear").fit(X, Y), (X**2).sum(axis=1).max()
    with refused("out-of-range", "kernel_bound"):
        kb.certify(model, X, Y, test=(5 * TEST[0], TEST[1]), family="convex:2", kernel_bound=bound)


def test_a_split_is_confirmed_only_by_a_clone_that_agrees():
    model = SVC(gamma=0.1).fit(X, Y)
    result = kb.certify(model, X, Y, test=TEST)
    assert result.split == "confirmed" and result.test_error == (model.predict(TEST[0]) != TEST[1]).mean()
    assert kb.certify(model, X, Y).split is None
    assert kb.certify(model, X, Y, test=TEST, verify=False).split == "unconfirmed"
    forest = RandomForestClassifier(5, random_state=np.random.RandomState(1)).fit(X[::-1], Y[::-1])
    assert kb.certify(forest, X, Y, test=TEST).split == "refitted"
    search = GridSearchCV(SVC(gamma=0.1), {"C": [1, 3]}, cv=2).fit(X, Y)
    assert kb.certify(search, X, Y, test=TEST).split == "confirmed"

    class Handmade:
        classes_ = (0, 1)

        def predict(self, points):
            return (points[:, 0] > 2).astype(int)

    result = kb.certify(Handmade(), X, Y, test=TEST)
    assert result.split == "unconfirmed" and result.best.risk < 0.1


@pytest.mark.parametrize(
    ("model", "points"),
    [
        (GaussianProcessClassifier(), NOISE),
        (
            make_pipeline(
                FunctionTransformer(rbf_kernel, kw_args={"Y": NOISE[:200]}), SVC(kernel="precomputed")
            ),
            NOISE,
        ),
        (text_model(), [f"word{number}" for number in range(450)]),
        (
            make_pipeline(DictVectorizer(), LogisticRegression()),
            [{"id": str(number)} for number in range(450)],
        ),
        (
            make_pipeline(FunctionTransformer(lambda frame: frame[["age"]]), LogisticRegression()),
            pd.DataFrame(
                {"name": [f"p{number}" for number in range(450)], "age": NOISE[:, 0], "gap": np.nan}
            ),
        ),
    ],
)
def test_samples_of_any_kind_are_compared(model, points):
    model.fit(points[:200], COINS[:200])
    with refused("shared-samples", "80", "120"):
        kb.certify(model, points[:200], COINS[:200], test=(points[120:240], COINS[120:240]))
    assert kb.certify(model, points[:200], COINS[:200], test=(points[200:], COINS[200:])).best.risk > 0.45


def test_samples_that_were_made_from_others_give_no_risk():
    smote = pytest.importorskip("imblearn.over_sampling").SMOTE(random_state=0)
    points, labels = separable(500, ones=0.2)
    copies = np.r_[:500, np.tile(np.flatnonzero(labels), 2)]
    visits = np.tile(points[:80], (6, 1)) + 0.01 * coin_flips(480, 6)[0], np.tile(labels[:80], 6)
    for made, cause in [
        (smote.fit_resample(points, labels), "interpolated-samples"),
        ((points[copies], labels[copies]), "copied-samples"),
        (visits, "near-copies"),
    ]:
        model = SVC(gamma=0.1).fit(*made)
        with pytest.warns(UserWarning):
            result = kb.certify(model, *made)
            assert kb.pick_to_learn(model, *made, rounds=2).risk is None
        assert result.best.risk is None and cause in [each.code for each in result.diagnostics]
        assert kb.certify(model, *made, independent=True).best.risk < 1
    inside = pytest.importorskip("imblearn.pipeline").make_pipeline(smote, SVC()).fit(points, labels)
    assert kb.certify(inside, points, labels, test=TEST).split == "confirmed"


def test_tasks_on_the_same_inputs_are_refused_for_that():
    tasks = [kb.Task(SVC(gamma=0.1).fit(X, y), X, y) for y in (Y, COINS[:300])]
    with refused("shared-samples"):
        kb.certify(tasks)


def test_a_frozen_part_is_found_however_deep():
    frozen = pytest.importorskip("sklearn.frozen").FrozenEstimator(SVC(gamma=3).fit(NOISE, COINS))
    for learner in (
        GridSearchCV(Pipeline([("last", SVC())]), {"last": [frozen]}, cv=2),
        VotingClassifier([("inner", make_pipeline(frozen))]),
        lambda sets: [frozen for _ in sets],
    ):
        for route in (kb.pick_to_learn, kb.train_and_certify):
            with pytest.raises(ValueError, match="FrozenEstimator"):
                route(learner, NOISE, COINS)
    template = SVC().fit(NOISE, COINS)
    bagged = BaggingClassifier(template, n_estimators=3, random_state=0).fit(X, Y)
    assert kb.certify(bagged, X, Y, test=TEST).split == "confirmed"


def test_the_model_that_predicts_is_the_one_certified():
    model = SVC(gamma=0.1).fit(X, Y)
    model.predict = lambda points: np.where(model.decision_function(points) < 1, 0, 1)
    result = kb.certify(model, X, Y, test=TEST)
    assert result.tasks[0].test_errors == (model.predict(TEST[0]) != TEST[1]).sum()
    assert result["pac-bayes"].risk is None

    train, test = (pd.DataFrame(each, columns=list("uvwxyz")) for each in (X, TEST[0]))
    model = LogisticRegression().fit(train, Y)
    result = kb.certify(model, train.iloc[:, ::-1], Y, test=(test.iloc[:, ::-1], TEST[1]))
    assert result.tasks[0].test_errors == (model.predict(test) != TEST[1]).sum()


def test_kernels_that_cannot_be_compared_are_apart_unless_stated():
    halves = [(X[rows], Y[rows]) for rows in (slice(150), slice(150, None))]
    grams = [kb.Task(SVC(kernel="precomputed").fit(a @ a.T, y), a @ a.T, y) for a, y in halves]
    apart, shared = (kb.certify(grams, kernels=9, sharing=sharing) for sharing in (None, "shared"))
    assert (apart.sharing, shared.sharing) == ("apart", "shared")
    assert apart.best.risk == shared.best.apart.risk > shared.best.risk
    steps = [make_pipeline(PolynomialFeatures(degree), LogisticRegression()) for degree in (1, 2)]
    tasks = [kb.Task(model.fit(*half), *half) for model, half in zip(steps, halves, strict=True)]
    assert kb.certify(tasks, kernels=2).sharing == "apart"


def test_honest_texts_and_rounded_gram_matrices_pass():
    texts, labels = reviews(400)
    assert kb.certify(text_model().fit(texts, labels), texts, labels, test=reviews(200, 1)).best.risk < 0.05
    gram = rbf_kernel(X * 7 + 300, gamma=0.003)
    assert (gram != gram.T).any()
    assert kb.certify(SVC(kernel="precomputed").fit(gram, Y), gram, Y)["support-vectors"].risk < 0.45


def test_words_are_few_and_true():
    with refused("large-delta", "log_delta"):
        kb.test_set_bound(3, 50, delta=0.9)
    with refused(None, "SVR", "train_and_certify"):
        kb.certify(SVR().fit(X, Y), X, Y)
    with pytest.warns(UserWarning, match=r"\d+ times") as caught:
        kb.pick_to_learn(LogisticRegression(max_iter=1), *separable(100, distance=1))
    assert len(caught) == 1
    even, rare = separable(300, distance=2), separable(900, seed=1, ones=0.02, distance=2)
    result = kb.certify(LogisticRegression().fit(*even), *even, test=rare)
    assert result["holdout"].risk > 0.16 and result["pac-bayes"].risk is None  # at even shares, Phi(-1)
    assert result["holdout"].verdict == "no-better-than-majority"
    assert "--" not in str(result).replace("---", "")
