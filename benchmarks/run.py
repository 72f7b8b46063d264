"""Time the judge beside online-judge-tools (oj) and a bare spawn loop. Run it with `make bench`.

Whole processes are timed, with two workers each and the judge's sandbox on. The contenders take
turns, so that a change in the machine's speed reaches all of them; each figure is a median.
"""

import argparse
import contextlib
import json
import os
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from large_draws import LARGE_INPUTS, drawing_seconds, script_seconds
from rare_bugs import RARE_BUGS, plant

PROGRAMS = Path(__file__).resolve().parent / "programs"
MORSE = str(PROGRAMS.parents[1] / "solutions" / "morse.py")
GENERATOR = str(PROGRAMS / "morse_gen.py")
BRUTE = str(PROGRAMS / "morse_brute.py")
STRESS_SECONDS = 5
LOOP_CASES = 500
RISING_SHAPE = "n: 1..10\na[n]: 1..100\n"  # What rising_gen.cpp prints.
RISING_TESTS_SHAPE = "t: 1..10^4\nrepeat t:\n    n: 1..10\n    a[n]: 1..100\n"
PRAGMAS = '#pragma GCC optimize("O3,unroll-loops")\n#pragma GCC target("sse2")\n#define FAST\n'
PEAK = """import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss / 1024)"""
Measure = Callable[[], float]


def python(script: str | Path) -> str:
    return shlex.join([sys.executable, str(script)])


def timed(*argv: str) -> Measure:
    def measure() -> float:
        start = time.perf_counter()
        subprocess.run(argv, check=True, capture_output=True)
        return time.perf_counter() - start

    return measure


def spawn_loop(command: str, folder: str) -> Measure:
    """The floor: start the program on each input, two at a time, and check nothing."""

    def spawn(path: Path) -> None:
        streams = [(os.POSIX_SPAWN_OPEN, 0, path, os.O_RDONLY, 0)]
        streams += [(os.POSIX_SPAWN_OPEN, 1, Path(os.devnull), os.O_WRONLY, 0)]
        argv = shlex.split(command)
        os.waitpid(os.posix_spawn(argv[0], argv, {}, file_actions=streams), 0)

    def measure() -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(spawn, Path(folder).glob("*.in")))
        return time.perf_counter() - start

    return measure


def judge_rate(*args: str, counted: str = "tried", jobs: int = 2) -> Measure:
    def measure() -> float:
        argv = ["judge", "stress", *args, f"-j{jobs}", "--sandbox=require", "--seed=1", "--json"]
        start = time.perf_counter()
        output = subprocess.check_output([*argv, f"--seconds={STRESS_SECONDS}"])
        return int(json.loads(output)[counted]) / (time.perf_counter() - start)

    return measure


def oj_rate() -> float:
    """oj hacks until it succeeds, so it is stopped, and the attempts in its log are counted."""
    argv = [
        "oj",
        "generate-input",
        "-j2",
        "--hack-expected",
        python(BRUTE),
        "--hack",
        python(MORSE),
    ]
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen([*argv, python(GENERATOR)], stdout=log, stderr=log) as process:
            time.sleep(STRESS_SECONDS)
            process.send_signal(signal.SIGKILL)
        log.seek(0)
        return log.read().count(b"-th attempt\n") / STRESS_SECONDS


def shell_rate() -> float:
    """The loop that contestants write, on one core and with no limits."""
    body = "./gen $i > in; ./mine < in > out; ./brute < in > ans; diff out ans || exit 1"
    script = f"for ((i = 1; i <= {LOOP_CASES}; i++)); do {body}; done"
    return LOOP_CASES / timed("bash", "-c", script)()


def medians(rounds: int, *measures: Measure) -> list[float]:
    table = [[measure() for measure in measures] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*table[1:], strict=True)]  # 0 warms caches.


def cases(count: int) -> str:
    folder = Path(f"cases-{count}")
    folder.mkdir(exist_ok=True)
    for index in range(count):
        for suffix in ".in", ".out":
            (folder / f"{index}{suffix}").write_text(f"case {index}\n")
    return str(folder)


def judge_test(folder: str, source: str, *flags: str) -> list[str]:
    return ["judge", "test", folder, str(PROGRAMS / source), "-j2", "--sandbox=require", *flags]


def testing_rows(rounds: int) -> Iterator[list[str]]:
    for work, count, source, command, flags, target in [
        ("200 tiny cases, C", 200, "echo.c", "./echo", [], 0.22),
        ("200 tiny cases, Python", 200, "echo.py", python(PROGRAMS / "echo.py"), [], 0.85),
        ("the same, `--warm`", 200, "echo.py", python(PROGRAMS / "echo.py"), ["--warm"], 0.20),
        ("one case, C", 1, "echo.c", "./echo", [], 0.25),
    ]:
        folder = cases(count)
        ours, oj, bare = medians(
            rounds,
            timed(*judge_test(folder, source, *flags)),
            timed("oj", "test", "-j2", "-d", folder, "-c", command),
            spawn_loop(command, folder),
        )
        figures = [f"{seconds:.3f} s" for seconds in (ours, oj, bare)]
        yield [work, *figures, f"{ours / oj:.2f}", f"at most {target:.2f}"]
    few, many = medians(rounds, *(timed(*judge_test(cases(n), "echo.c")) for n in (200, 2000)))
    yield ["2000 cases against 200, C", f"{many:.3f} s", "", "", f"{many / few:.1f}", "at most 11"]


def after_an_edit(source: str, measure: Measure) -> Measure:
    """The source changes before every run, so no build is found in the cache."""

    def edited() -> float:
        Path("a.cpp").write_text(f"{source}// {time.time_ns()}\n")
        return measure()

    return edited


def with_header_made(measure: Measure) -> float:
    """Measure a first verdict, and wait for the header that it orders."""

    def headers() -> int:
        return len(list(Path("bytejudge/headers").glob("[0-9a-f]*/*.gch")))

    before = headers()
    seconds = measure()
    deadline = time.monotonic() + 120
    while headers() == before:
        if time.monotonic() > deadline:
            raise SystemExit("the header was not precompiled")
        time.sleep(0.5)
    return seconds


def editing_rows(rounds: int) -> Iterator[list[str]]:
    folder = cases(1)
    original = (PROGRAMS / "words.cpp").read_text()
    judge = timed("judge", "test", folder, "a.cpp", "--sandbox=require")
    plain = timed("sh", "-c", f"g++ -O2 a.cpp && ./a.out < {folder}/0.in")
    newer = timed("sh", "-c", f"g++ -O2 -std=gnu++20 a.cpp && ./a.out < {folder}/0.in")

    def row(work: str, seconds: float, peer: float, target: str = "") -> list[str]:
        return [work, f"{seconds:.3f} s", "", f"{peer:.3f} s", f"{seconds / peer:.2f}", target]

    first = with_header_made(after_an_edit(original, judge))
    edits = (after_an_edit(original, each) for each in (judge, plain, newer))
    later, bare, same_standard = medians(rounds, *edits)
    yield row("edit to verdict, C++, against `g++ -O2`", later, bare, "at most 0.50")
    yield row("the same, against `g++ -O2 -std=gnu++20`", later, same_standard)
    yield row("the first verdict, against that", first, same_standard)
    with_header_made(after_an_edit(PRAGMAS + original, judge))
    later, bare = medians(rounds, *(after_an_edit(PRAGMAS + original, m) for m in (judge, plain)))
    yield row("an edit that starts with pragmas, against `g++ -O2`", later, bare, "at most 0.50")


def build_rising() -> list[str]:
    """Builds the three programs of the shell loop, and returns their sources."""
    sources = [str(PROGRAMS / f"rising{end}.cpp") for end in ("", "_gen", "_brute")]
    for name, source in zip(("mine", "gen", "brute"), sources, strict=True):
        subprocess.run(["g++", "-O2", "-o", name, source], check=True)
    return sources


def stress_rows(rounds: int) -> Iterator[list[str]]:
    scripts = judge_rate(MORSE, "--generator", GENERATOR, "--reference", BRUTE)
    own, same, oj = medians(min(rounds, 3), judge_rate("morse", MORSE), scripts, oj_rate)
    for work, rate, target in ("our generator", own, 40), ("the same scripts", same, 12):
        figures = f"{rate:.0f} /s", f"{oj:.0f} /s", "", f"{rate / oj:.1f}", f"at least {target}"
        yield [f"stress Morse, {work}", *figures]
    mine, generator, brute = build_rising()
    compiled = judge_rate(mine, "--generator", generator, "--reference", brute)
    ours, loop = medians(min(rounds, 3), compiled, shell_rate)
    figures = f"{ours:.0f} /s", "", f"{loop:.0f} /s", f"{ours / loop:.1f}", "at least 12"
    yield ["stress C++, against a shell loop", *figures]


def drawing_rows(rounds: int) -> Iterator[list[str]]:
    mine, _, brute = build_rising()
    folder = Path("rising")
    folder.mkdir()
    (folder / "1.in").write_text("3\n5 1 7\n")
    (folder / "1.ans").write_text("2\n")
    (folder / "shape.txt").write_text(RISING_SHAPE)
    drawn = judge_rate(str(folder), mine, "--reference", brute)
    ours, loop = medians(min(rounds, 3), drawn, shell_rate)
    figures = f"{ours:.0f} /s", "", f"{loop:.0f} /s", f"{ours / loop:.1f}", "at least 16"
    yield ["small drawn cases in C++, against a shell loop", *figures]
    for what, shape, script in LARGE_INPUTS:
        measures = partial(drawing_seconds, shape), partial(script_seconds, script)
        ours, theirs = medians(min(rounds, 3), *measures)
        figures = f"{ours:.3f} s", "", f"{theirs:.3f} s", f"{ours / theirs:.2f}", "at most 1.2"
        yield [f"draw {what}, n = 200,000, against a Python script", *figures]


def packing_rows(rounds: int) -> Iterator[list[str]]:
    build_rising()
    folder = Path("rising-tests")
    folder.mkdir()
    (folder / "1.in").write_text("1\n3\n5 1 7\n")
    (folder / "1.ans").write_text("2\n")
    (folder / "shape.txt").write_text(RISING_TESTS_SHAPE)
    mine = PROGRAMS / "rising_tests.cpp"
    Path("brute.cpp").write_text(f"#define BRUTE\n{mine.read_text()}")
    args = str(folder), str(mine), "--reference=brute.cpp"
    packed = judge_rate(*args, counted="tests_compared", jobs=1)
    ours, loop = medians(min(rounds, 3), packed, shell_rate)
    figures = f"{ours:.0f} /s", "", f"{loop:.0f} /s", f"{ours / loop:.0f}", "50,000 /s, and 300"
    yield ["small tests in C++, one worker, against a shell loop", *figures]
    for kind, bug in RARE_BUGS.items():
        argv = ["judge", "stress", *plant(bug, Path(kind)), "-j2", "--sandbox=require", "--json"]
        outcome = json.loads(subprocess.run(argv, capture_output=True, check=False).stdout)
        found = f"{outcome['seconds']:.1f} s" if outcome["failure"] else "missed"
        yield [f"one wrong test in 50,000: {kind}", found, "", "", "", "found"]


def memory_rows(rounds: int) -> Iterator[list[str]]:
    Path("large").mkdir()
    block = b"".join(b"%09d\n" % number for number in range(100_000))
    for name in "large/1.in", "large/1.out":
        with open(name, "wb") as file:
            file.writelines([block] * 200)
    for work, status in ("right", "0"), ("wrong", "1"):
        figures = []
        for argv in judge_test("large", "echo.c"), ["oj", "test", "-d", "large", "-c", "./echo"]:
            exited, peak = subprocess.check_output([sys.executable, "-c", PEAK, *argv]).split()
            if exited.decode() != status:
                raise SystemExit(f"{argv[0]} exited {exited.decode()} on the {work} output")
            figures.append(float(peak))
        sizes = [f"{mib:.0f} MiB" for mib in figures]
        yield [
            f"200 MB of output, {work}",
            *sizes,
            "",
            f"{figures[0] / figures[1]:.2f}",
            "under 100 MiB",
        ]
        with open("large/1.out", "r+b") as file:
            file.seek(-2, os.SEEK_END)
            file.write(b"x")


def keep_oj_offline() -> None:
    """oj looks for a newer release at every start, unless its cache holds a fresh answer."""
    fresh = {"time": int(time.time()), "version": "0.0.0"}
    path = Path(os.environ["XDG_CACHE_HOME"], "online-judge-tools", "pypi.json")
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"online-judge-tools": fresh, "online-judge-api-client": fresh}))


def main() -> None:
    parts = {
        "test": testing_rows,
        "edit": editing_rows,
        "stress": stress_rows,
        "draw": drawing_rows,
        "pack": packing_rows,
        "memory": memory_rows,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    needed = ["judge", "cc", "g++"]
    if args.only not in ("edit", "draw", "pack"):
        needed.append("oj")
    if missing := [name for name in needed if not shutil.which(name)]:
        parser.error(f"not on PATH: {', '.join(missing)}")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["XDG_CACHE_HOME"] = folder
        keep_oj_offline()
        subprocess.run(["cc", "-O2", "-o", "echo", PROGRAMS / "echo.c"], check=True)
        print("| work | judge | oj | no tool | ratio | target |\n" + "| --- " * 6 + "|")
        for name in [args.only] if args.only else parts:
            for row in parts[name](args.rounds):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
