"""Writes the digit tasks and their models beside this script.

Needs scikit-learn, for the data, and LIBSVM's svm-train on the PATH.
"""

import random
import subprocess
from pathlib import Path

from sklearn.datasets import load_digits

HERE = Path(__file__).parent
PAIRS = [(0, 6), (1, 7), (2, 3), (4, 9), (5, 8)]  # no digit is in two tasks, so no sample is
TRAINING_SIZE = 240
GAMMAS = [2.0**power for power in range(-13, -8)]  # fixed before the data are seen


def write_tasks() -> list[Path]:
    """Returns the training files. Pixels keep their values, 0 to 16, so no scaling is fitted."""
    images, digits = load_digits(return_X_y=True)
    shuffler = random.Random(0)
    paths = []
    for pair in PAIRS:
        rows = [
            f"{digit} " + " ".join(f"{i}:{value:g}" for i, value in enumerate(image, 1) if value) + "\n"
            for image, digit in zip(images, digits, strict=True)
            if digit in pair
        ]
        shuffler.shuffle(rows)
        path = HERE / f"{pair[0]}v{pair[1]}.train"
        path.write_text("".join(rows[:TRAINING_SIZE]))
        path.with_suffix(".test").write_text("".join(rows[TRAINING_SIZE:]))
        paths.append(path)
    return paths


def svm_train(gamma: float, *arguments: str | Path) -> str:
    command = ["svm-train", "-q", "-t", "2", "-c", "1", "-g", repr(gamma), *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def cross_validated_accuracy(gamma: float, paths: list[Path]) -> float:
    return sum(float(svm_train(gamma, "-v", "5", path).split("=")[1].strip(" %\n")) for path in paths)


def main() -> None:
    paths = write_tasks()
    gamma = max(GAMMAS, key=lambda candidate: cross_validated_accuracy(candidate, paths))
    for path in paths:
        svm_train(gamma, path, path.with_suffix(".model"))
    print(f"chose gamma = {gamma} out of {len(GAMMAS)}")


if __name__ == "__main__":
    main()
