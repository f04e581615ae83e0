"""Generalization bounds for learning kernels, and certificates for trained models.

Every number comes from kernbound's C++ library, and is rounded to the safe side. Bad input raises ValueError.

>>> import kernbound as kb
>>> problem = kb.Problem(family=kb.sparse_combinations(5, 1000), margin=0.1)
>>> kb.required_samples(kb.sharp_multitask(problem), tasks=100, epsilon=0.1).value
12006
"""

import atexit as _atexit
import os as _os
import pathlib as _pathlib

from . import _core, _listed
from ._catalogue import Bound, Problem, parse_family
from ._certify import certify, decision_values, plan_from_pilot
from ._core import Interval, KernelFamily
from ._holdout import Holdout, holdout
from ._listed import *  # noqa: F403
from ._own_bound import Inputs, certainly_less, exp, log, log1p, maximum, minimum, own_bound, sqrt
from ._pick import Picked, pick_to_learn
from ._questions import (
    Answer,
    best_plan,
    cheapest_plan,
    compare,
    explain,
    floor_epsilon,
    floor_samples,
    floor_tasks,
    guaranteed_epsilon,
    guaranteed_log_delta,
    limit_in_samples,
    limit_in_tasks,
    log_family_cover,
    log_multitask_cover,
    required_samples,
    required_tasks,
)
from ._reports import Certificate, Fields, Report
from ._risks import (
    cite,
    compression_bound,
    next_task_bound,
    plan_test_sets,
    required_test_size,
    test_set_bound,
    trace_complexity,
)
from ._sweep import Sweep, sweep
from ._tasks import Expansion, Scores, Task
from ._train import train_and_certify

__version__: str = _core.version

_atexit.register(_core.end_calls)
_os.register_at_fork(after_in_child=_core.forget_calls)


def get_include() -> str:
    """The folder of the C++ headers, for -I.

    >>> from pathlib import Path
    >>> (Path(get_include()) / "kernbound" / "kernbound.hpp").is_file()
    True
    """
    return str(_pathlib.Path(_core.__file__).parent / "include")


__all__ = [
    "Answer", "Bound", "Certificate", "Expansion", "Fields", "Inputs", "Interval", "KernelFamily", "Picked",
    "Problem", "Report", "Scores", "Sweep", "Task", "best_plan", "certainly_less", "certify", "cheapest_plan",
    "cite", "compare", "compression_bound", "decision_values", "exp", "floor_epsilon", "floor_samples",
    "floor_tasks", "get_include", "guaranteed_epsilon", "guaranteed_log_delta", "log", "log1p",
    "log_family_cover", "log_multitask_cover", "maximum", "minimum", "next_task_bound", "own_bound",
    "parse_family", "pick_to_learn", "plan_from_pilot", "required_samples", "required_tasks",
    "required_test_size", "sqrt", "sweep", "test_set_bound", "Holdout", "holdout",
    "plan_test_sets", "train_and_certify", "explain", "limit_in_samples", "limit_in_tasks",
    "trace_complexity",
]  # fmt: skip
__all__ += _listed.__all__
