"""Writing the inputs of a failure where the user can find them."""

from pathlib import Path

from judge.core import data, folders
from judge.core.model import Verdict
from judge.core.notes import note
from judge.problems.saving import save_case
from judge.stress.outcome import Failure, Smallest
from judge.stress.shrink.session import Shrunk


def _stored(shrunk: Shrunk, folder: Path | None) -> Smallest:
    candidate, result = shrunk.trial
    try:
        files = save_case(folder or folders.cache("failures"), candidate.input, candidate.answer)
    except OSError as error:
        if not folder:
            raise
        note(f"the case could not be saved in {folder}: {error.strerror}")
        return _stored(shrunk, None)
    if folder and any(path and data.normalized(path) != path for path in files):
        note("the saved case has CRLF or no final newline: test it with --raw")
    return Smallest(
        result=result,
        input=candidate.input,
        answer=candidate.answer,
        input_file=files[0],
        answer_file=files[1],
        legal_by=shrunk.legal_by,
        shrinking=shrunk.state,
        shape=shrunk.shape.text if shrunk.shape else "",
    )


def kept(
    main: Shrunk | None, guess: Shrunk | None, save_in: Path | None, *, original: int, flaky: bool
) -> Failure:
    """`main` is the input that --save stores, and `guess` a smaller one that is only shown."""
    if save_in and main and main.trial.result.verdict == Verdict.JE:
        save_in = None
    elif save_in and not main:
        note("nothing is saved, since the generator did not make this input; `judge add` stores it")
    elif save_in and main and main.trial.candidate.answer is None:
        note("nothing is saved, since the input has no answer; `judge add` stores it with one")
        save_in = None
    first = _stored(main, save_in) if main else None
    smallest = _stored(guess, None) if guess else first
    assert smallest
    result = (first or smallest).result
    return Failure(
        verdict=result.verdict,
        result=result,
        input=first.input if first else None,
        answer=first.answer if first else None,
        input_file=first.input_file if first else None,
        answer_file=first.answer_file if first else None,
        original_bytes=original,
        flaky=flaky,
        shrinking=(first or smallest).shrinking,
        saved=bool(first and first.input_file.parent == save_in),
        smallest=smallest,
    )
