"""bytejudge's Python API. Only the names here are public; docs/api.md describes them."""

TYPE_CHECKING = False  # pytest imports this package in every project, so it must cost nothing.
if TYPE_CHECKING:
    from judge.api import (
        Failure,
        InputError,
        JudgeError,
        Result,
        Run,
        Stress,
        Verdict,
        run_stress,
        run_tests,
    )

__all__ = [
    "Failure",
    "InputError",
    "JudgeError",
    "Result",
    "Run",
    "Stress",
    "Verdict",
    "run_stress",
    "run_tests",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    from judge import api

    return getattr(api, name)
