"""Times kernbound and the peers in one run, checks that they agree, and prints a table."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import any_model
import counts
import intervals
import models
from timing import in_turns, row


def compiling(build, work):
    compiler = (build / "tests/benchmarks/compiler.txt").read_text().splitlines()
    (work / "empty.cpp").write_text("#include <Eigen/Dense>\nint main() {}\n")
    sides = (
        partial(subprocess.run, [*compiler, "-std=c++20", "-O2", source, "-o", work / "program"], check=True)
        for source in (work / "empty.cpp", Path(__file__).parents[2] / "examples/first_program.cpp")
    )
    row("compiling the README's program, `-O2`", "`<Eigen/Dense>` alone", *in_turns(*sides))


def main(build):
    print("| work | peer | kernbound | speed-up |")
    print("|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        notes = (
            counts.run(build, work) + models.run(build, work) + intervals.run(build, work) + any_model.run()
        )
        compiling(build, work)
    print("", *(f"- {note}" for note in notes), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
