"""What release 0.2.0 promised. It wrote the files in tests/release/ itself."""

import inspect
import json
import pickle

import pytest

import kernbound as kb


@pytest.fixture(scope="module")
def stored(root):
    """For each kind of object: its pickle, its repr and its to_dict()."""
    return pickle.loads((root / "tests/release/python-0.2.0.pickle").read_bytes())


def test_names_and_arguments(root):
    lines = (root / "tests/release/python-0.2.0.jsonl").read_text().splitlines()
    assert len(lines) == 74
    for released in map(json.loads, lines):
        now = getattr(kb, released["name"])
        assert released["name"] in kb.__all__
        assert set(released["members"]) <= set(dir(now))
        if released["parameters"] is None:
            continue
        parameters = inspect.signature(now).parameters
        for position, (name, kind, default) in enumerate(released["parameters"]):
            if kind.startswith("VAR_") and name not in parameters:
                break  # what it took now has names, and the catalogue's tests call it
            assert parameters[name].kind.name == kind, released
            assert default in (None, repr(parameters[name].default)), released
            assert kind != "POSITIONAL_OR_KEYWORD" or list(parameters)[position] == name, released
        else:
            added = set(parameters) - {name for name, _, _ in released["parameters"]}
            assert all(parameters[name].default is not inspect.Parameter.empty for name in added), released


def test_pickles_open_whole(stored):
    assert len(stored) == 18
    for data, shown, fields in stored.values():
        opened = pickle.loads(data)
        if isinstance(opened, kb.Picked):  # it showed its fields
            assert (
                shown == f"Picked({', '.join(f'{name}={value!r}' for name, value in vars(opened).items())})"
            )
        else:
            assert repr(opened) == shown
        assert fields is None or opened.to_dict() == fields


def test_what_was_pickled_still_works(stored, root, monkeypatch):
    monkeypatch.chdir(root)
    old = {name: pickle.loads(data) for name, (data, _, _) in stored.items()}
    for bound in (old["bound"], kb.sharp_multitask(old["problem"])):
        assert kb.required_samples(bound, tasks=100, epsilon=0.1).value <= old["answer"].value == 12006
    assert kb.floor_samples(old["floor"], epsilon=0.1).at_least >= old["floor answer"].at_least
    assert kb.guaranteed_epsilon(old["bound with parameters"], samples=10**5).value < 1
    assert not old["unreachable"].reachable
    assert old["sweep"]["svm"][-1] == old["row"].multi_task == 2437
    assert len(old["sweep"].plot().lines) == 2
    assert kb.certify(old["task"], kernels=5).best.risk <= old["certificate"].best.risk * (1 + 1e-9)
    assert kb.certify(old["scores"]).tasks[0].samples == 2
    assert kb.decision_values(old["expansion"], [[3, 4]]).tolist() == [7.0]
    for name in ("comparison", "plan", "forecast", "certificate", "sweep"):
        assert "\\toprule" in old[name].to_latex()
        assert "<table>" in old[name]._repr_html_()
        assert not old[name].to_frame().empty
