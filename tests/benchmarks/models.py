"""Trained models: their decision values, and whole certificates."""

import json
import os
import random
import subprocess

import numpy as np
from threadpoolctl import threadpool_limits

import kernbound as kb
import peers
from timing import in_turns, process, row


def dense_rows(size):
    source = random.Random(1)
    for _ in range(size):
        label = source.choice((1, -1))
        yield f"{label} " + " ".join(f"{i}:{source.gauss(0.04 * label, 0.4):.6f}" for i in range(1, 101))


def sparse_rows(size):
    """Like text: up to 50 of 10^5 features, the early ones far more often."""
    source = random.Random(2)
    for _ in range(size):
        label = source.choice((1, -1))
        indices = sorted({int(10 ** source.uniform(0, 5)) for _ in range(50)})
        yield f"{label} " + " ".join(f"{i}:{source.gauss(0.05 * label, 0.15):.6f}" for i in indices)


def dated_rows(size):
    """The same, with a year that was left unscaled."""
    source = random.Random(3)
    return (f"{line} 100001:{source.choice((2020, 2021, 2022))}" for line in sparse_rows(size))


def write(path, lines):
    path.write_text("\n".join(lines) + "\n")
    return path


def decision_values():
    source = np.random.default_rng(1)
    points, coefficients = source.normal(0, 0.4, (10**4, 100)), source.uniform(-1, 1, 4200)
    support = points[:4200].copy()
    model = kb.Expansion(coefficients=coefficients, support_vectors=support, kernel="rbf", gamma=0.01)
    for threads in (1, os.cpu_count()):
        sides = (
            lambda: peers.rbf_values(points, support, coefficients, 0.01),
            lambda threads=threads: kb.decision_values(model, points, threads=threads),
        )
        with threadpool_limits(threads):
            assert np.allclose(*(side() for side in sides), rtol=0, atol=1e-9)
            row(f"RBF decision values, `threads={threads}`", "NumPy with OpenBLAS", *in_turns(*sides))


def certify(build, model, train, *options):
    """Its time, its memory and its first task."""
    output = model.with_name("ours")
    command = [build / "kernbound", "certify", "--model", model, "--train", train, "--threads", 1, "--json"]
    return *process([*command, *options], output), json.loads(output.read_text())["tasks"][0]


def against_libsvm(build, work, name, rows, size, options):
    data, model = write(work / "train", rows(size)), work / "model"
    subprocess.run(["svm-train", "-q", "-m", "1000", *options.split(), data, model], check=True)
    seconds, memory, task = certify(build, model, data)
    peer, _ = process(["svm-predict", data, model, work / "labels"], work / "peer")
    assert task["train_errors"] == size - int((work / "peer").read_text().split("(")[1].split("/")[0])
    row(f"`certify`, {name}", "`svm-predict`", peer, seconds)

    more_seconds, more_memory, _ = certify(build, model, write(work / "more", rows(10 * size)))
    vectors = int(model.read_text().split("total_sv")[1].split()[0])
    return (
        f"`certify`, {name}: {size:,} samples, {vectors:,} support vectors, {memory:.0f} MB. Ten times the "
        f"samples take {more_seconds / seconds:.1f} times the time and {more_memory / memory:.1f} times the "
        "memory."
    )


def kept_rows(build, work):
    data, model = write(work / "train", dense_rows(10**4)), work / "model"
    peer, _ = process(["svm-train", "-q", "-m", 1000, data, model], work / "peer")
    seconds, memory, task = certify(build, model, data, "--cost", 1)
    assert task["kept"] is not None
    row("`certify --cost`, dense RBF", "`svm-train`", peer, seconds)
    return f"`certify --cost` peaks at {memory:.0f} MB."


def vocabulary(build, work):
    """Every row is a support vector, and has 15 common words and 5 of its own."""

    def seconds(size):
        source = random.Random(4)
        words = (
            sorted(source.sample(range(1, 1001), 15)) + list(range(1001 + 5 * i, 1006 + 5 * i))
            for i in range(size)
        )
        lines = [
            f"{1 if 2 * i < size else -1} " + " ".join(f"{k}:{source.random():.4f}" for k in each)
            for i, each in enumerate(words)
        ]
        header = [
            "svm_type c_svc",
            "kernel_type linear",
            "nr_class 2",
            f"total_sv {size}",
            "rho 0",
            "label 1 -1",
        ]
        model = write(work / "model", [*header, f"nr_sv {size // 2} {size // 2}", "SV", *lines])
        return certify(build, model, write(work / "train", lines))[0]

    few, many = seconds(30_000), seconds(300_000)
    return (
        f"`certify`, a sparse linear model whose vocabulary grows with it: 300,000 support vectors take "
        f"{many:.2g} s, which is {many / few:.1f} times the time of 30,000."
    )


def run(build, work):
    decision_values()
    return [
        against_libsvm(build, work, "dense RBF", dense_rows, 10**4, "-t 2"),
        kept_rows(build, work),
        against_libsvm(build, work, "sparse RBF", sparse_rows, 10**4, "-t 2 -g 0.5"),
        against_libsvm(build, work, "sparse RBF with a year", dated_rows, 4000, "-t 2 -g 0.5 -c 0.01"),
        vocabulary(build, work),
    ]
