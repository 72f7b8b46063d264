"""Points in figures."""

from judge.core.model import Score


def exact(points: float) -> str:
    return f"{points:.6f}".rstrip("0").rstrip(".")


def of_score(score: Score) -> str:
    return exact(score.points) + ("" if score.best is None else f"/{exact(score.best)}")
