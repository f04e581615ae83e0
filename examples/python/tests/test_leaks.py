"""A careless use gets an objection, and an honest one none: any warning that is not expected fails a test."""

import numpy as np
import pandas as pd
import pytest
from samples import coin_flips, reviews, separable
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier, VotingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer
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
def test_a_model_that_saw_its_test_set_is_contradicted(model, points):
    model.fit(points, COINS)
    with pytest.warns(UserWarning, match="seen the test set"):
        result = kb.certify(model, points[:300], COINS[:300], test=(points[300:], COINS[300:]))
    assert result.split == "contradicted" and all(row.risk is None for row in result)


def test_a_split_is_confirmed_only_by_a_clone_that_agrees():
    model = SVC(gamma=0.1).fit(X, Y)
    result = kb.certify(model, X, Y, test=TEST)
    assert result.split == "confirmed" and result.test_error == (model.predict(TEST[0]) != TEST[1]).mean()
    assert kb.certify(model, X, Y).split is None
    assert "unconfirmed" in str(kb.certify(model, X, Y, test=TEST, verify=False))
    forest = RandomForestClassifier(5, random_state=np.random.RandomState(1)).fit(X[::-1], Y[::-1])
    assert kb.certify(forest, X, Y, test=TEST).split == "unconfirmed"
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
    with pytest.raises(ValueError, match="of the test set of task 1"):
        kb.certify(model, points[:200], COINS[:200], test=(points[120:240], COINS[120:240]))
    assert kb.certify(model, points[:200], COINS[:200], test=(points[200:], COINS[200:])).best.risk > 0.45


def test_samples_that_were_made_from_others_point_to_groups():
    smote = pytest.importorskip("imblearn.over_sampling").SMOTE(random_state=0)
    points, labels = separable(500, ones=0.2)
    copies = np.r_[:500, np.tile(np.flatnonzero(labels), 2)]
    visits = np.tile(points[:80], (6, 1)) + 0.01 * coin_flips(480, 6)[0], np.tile(labels[:80], 6)
    for made, cause in [
        (smote.fit_resample(points, labels), "SMOTE"),
        ((points[copies], labels[copies]), "oversampling"),
        (visits, "visits"),
    ]:
        with pytest.warns(UserWarning, match=f"{cause}.*groups"):
            kb.certify(SVC(gamma=0.1).fit(*made), *made)
    inside = pytest.importorskip("imblearn.pipeline").make_pipeline(smote, SVC()).fit(points, labels)
    assert kb.certify(inside, points, labels, test=TEST).split == "confirmed"


def test_tasks_on_the_same_inputs_are_refused_for_that():
    tasks = [kb.Task(SVC(gamma=0.1).fit(X, y), X, y) for y in (Y, COINS[:300])]
    with pytest.raises(ValueError, match="other labels"):
        kb.certify(tasks)


def test_a_frozen_part_is_found_however_deep():
    frozen = pytest.importorskip("sklearn.frozen").FrozenEstimator(SVC(gamma=3).fit(NOISE, COINS))
    for learner in (
        GridSearchCV(Pipeline([("last", SVC())]), {"last": [frozen]}, cv=2),
        VotingClassifier([("inner", make_pipeline(frozen))]),
        lambda sets: [frozen for _ in sets],
    ):
        for route in (kb.pick_to_learn, kb.train_and_certify):
            with pytest.raises((ValueError, UserWarning), match="not retrained"):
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


def test_honest_texts_and_rounded_gram_matrices_pass():
    texts, labels = reviews(400)
    assert kb.certify(text_model().fit(texts, labels), texts, labels, test=reviews(200, 1)).best.risk < 0.05
    gram = rbf_kernel(X * 7 + 300, gamma=0.003)
    assert (gram != gram.T).any()
    assert kb.certify(SVC(kernel="precomputed").fit(gram, Y), gram, Y)["support-vectors"].risk < 0.45


def test_words_are_few_and_true():
    with pytest.warns(UserWarning, match="confidence"):
        kb.test_set_bound(3, 50, delta=0.9)
    with pytest.raises(ValueError, match=r"regressor.*train_and_certify"):
        kb.certify(SVR().fit(X, Y), X, Y)
    with pytest.warns(UserWarning, match=r"\d+ times") as caught:
        kb.pick_to_learn(LogisticRegression(max_iter=1), *separable(100, distance=1))
    assert len(caught) == 1
    even, rare = separable(300, distance=2), separable(900, seed=1, ones=0.02, distance=2)
    result = kb.certify(LogisticRegression().fit(*even), *even, test=rare)
    assert result["holdout"].risk < 0.3 and result["holdout"].verdict == "no-better-than-majority"
    assert "--" not in str(result).replace("---", "")
