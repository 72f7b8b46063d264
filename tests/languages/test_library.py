"""The user's own headers and modules: using, guarding, bundling and precompiling them."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest
from support import document, judge, need, need_python, run, until, verdict, write

from judge.core.problem import Source
from judge.languages.library import find_library
from judge.languages.opening import opening_lines
from judge.languages.table import languages

HEADERS = {
    "work/a.c": '#ifdef LOCAL\n#include "debug.h"\n#endif\n#include "debug.h" /* twice */\n#include <kit/word>\nint main() { puts(HELLO " " WORD); }',
    "work/debug.h": b'\xef\xbb\xbf#pragma once\r\n#include <stdio.h>\r\n#include "../common/hello.h"\r\nstruct once { int x; };',
    "common/hello.h": '#ifndef HELLO_H\n#define HELLO_H\n#include "../work/debug.h"\n#define HELLO "hello"\nstruct also { int x; };\n#endif\n',
    "lib/kit/word": '// #include "gone.h"\n#include "inner.h"\n#include "../../common/hello.h"\n',
    "lib/kit/inner.h": '#define WORD "world"\n',
}
MODULES = {
    "work/a.py": '"""Doc."""\nfrom __future__ import print_function\nimport heapq, own\nfrom kit.words import (\n  second)\nimport loose.part as part\nname = "main"\nprint(own.first(), second + part.name)',
    "work/own.py": b"# coding: latin-1\nname = 'hello'  # caf\xe9 \"\"\"\ndef first(): return name\nif __name__ == '__main__': print('self-test')",
    "work/heapq.py": "1 / 0",
    "work/loose/part.py": "name = ''",
    "lib/kit/__init__.py": "",
    "lib/kit/words.py": "from . import inner\nfrom .inner import *\nsecond = inner.word",
    "lib/kit/inner.py": "word = 'world'",
}


def python_path(folder):
    return {"PYTHONPATH": os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))}


@pytest.mark.parametrize("way", ["flag", "variable", "table"])
def test_headers_are_found_and_an_edit_builds_again(hello, here, config, way):
    need("gcc")
    write(
        HEADERS
        | (
            {config / "languages.toml": f'[c]\nflags = ["-I", "{here}/lib"]'}
            if way == "table"
            else {}
        )
    )
    args = ["hello", "work/a.c", *(["--flags", "-I lib"] if way == "flag" else [])]
    env = {"C_INCLUDE_PATH": "lib"} if way == "variable" else {}
    assert verdict(*args, env=env) == "AC"
    write({"lib/kit/inner.h": '#define WORD "there"\n'})
    assert verdict(*args, env=env) == "WA"


def test_modules_are_found_and_an_edit_counts(hello):
    write(MODULES)
    assert verdict("hello", "work/a.py", env=python_path("lib")) == "AC"
    write({"lib/kit/inner.py": "word = 'there'"})
    assert verdict("hello", "work/a.py", env=python_path("lib")) == "WA"


@pytest.mark.parametrize(
    "target", ["../p/01.a", "../p/01", "link.h", "../p/submissions/accepted/jury.c", "notes.txt"]
)
def test_a_library_does_not_open_the_answers(target):
    need("gcc")
    files = dict.fromkeys(
        ["p/01", "p/01.a", "p/submissions/accepted/jury.c", "w/notes.txt"], "42\n"
    )
    write(
        files
        | {
            "p/problem.toml": "",
            "w/a.c": f'#include <stdio.h>\nint main() {{ printf("%d\\n",\n#include "{target}"\n); }}',
        }
    )
    Path("w/link.h").symlink_to("../p/01.a")
    write({"p/a.c": Path("w/a.c").read_text().replace("../p/", "")})
    for source in ["w/a.c", "p/a.c"] if "../" in target else ["w/a.c"]:
        judged = run("p", source, "--flags", "-I.")
        assert judged["verdict"] == "CE" and "is withheld" in judged["message"]


def test_nobody_can_use_a_classmates_files(hello):
    need("gcc")
    right = '#include <stdio.h>\nint main() { puts("hello world"); }'
    write(
        {
            "class/ann/a.c": right,
            "class/ann/help.h": right,
            "class/bob/a.c": '#include "../ann/help.h"',
        }
    )
    write({"class/cy.py": "print(input())", "class/di.py": "import cy"})
    files = "class/ann/a.c", "class/bob/a.c", "class/cy.py", "class/di.py"
    for args in ["class"], ["class", "--flags", "-Iclass/ann"], files:
        assert [each["verdict"] for each in document("test", "hello", *args)["runs"]] == [
            "AC",
            "CE",
            "AC",
            "RTE",
        ]
    judge("contest", "start", "hello", "--minutes", 9, status=0)
    assert document("contest", "submit", "A", "class/di.py")["verdict"] == "RTE"


@pytest.mark.parametrize("define", [[], ["-DLOCAL"]])
def test_a_c_bundle_stands_alone(define):
    need("gcc")
    write(HEADERS)
    write({"alone/a.c": judge("bundle", "work/a.c", "--flags", "-Ilib", status=0).stdout.encode()})
    subprocess.run(["gcc", "-Werror", *define, "alone/a.c"], check=True)
    assert subprocess.check_output("./a.out") == b"hello world\n"


@pytest.mark.parametrize("python", ["3.5", sys.executable, "3.14", "pypy3"])
def test_a_python_bundle_stands_alone(python):
    write(MODULES)
    write(
        {
            "alone/a.py": judge(
                "bundle", "work/a.py", env=python_path("lib"), status=0
            ).stdout.encode()
        }
    )
    assert (
        subprocess.check_output([need_python(python).executable, "-I", "alone/a.py"])
        == b"hello world\n"
    )


def test_submit_checks_and_tests_the_bundle_and_preflight_the_file(hello):
    write(MODULES)
    options = {"env": python_path("lib")}
    assert (
        "local file" in judge("preflight", "work/a.py", "--for", "uva", status=1, **options).stdout
    )
    out = judge("submit", "hello", "work/a.py", "--to", "uva", status=0, **options).stdout
    assert "_BUNDLED" in Path(out.partition("paste ")[2].split()[0]).read_text()
    write({"lib/kit/inner.py": "word = f'{\"world\"}'"})
    assert (
        "bundled kit/inner.py:1"
        in judge("submit", "hello", "work/a.py", "--to", "uva", status=1, **options).stdout
    )


@pytest.mark.parametrize(
    ("source", "site", "passes"),
    [
        ("template <class T> concept C = true;", "uva", False),
        ("auto n = 0uz; int f() { if consteval { return 1; } return 0; }", "kattis", True),
        ("#include <kit/x.h>", "codeforces", False),
        ('#ifndef ONLINE_JUDGE\n#include "x.h"\n#endif', "codeforces", True),
        ('#ifndef ONLINE_JUDGE\n#include "x.h"\n#endif', "kattis", False),
        ("#include <atcoder/dsu>", "atcoder", True),
    ],
)
def test_preflight_compiles_as_the_site_does(source, site, passes):
    need("g++")
    write(
        {"s.cpp": source + "\nint main() {}", "x.h": "", "lib/kit/x.h": "", "lib/atcoder/dsu": ""}
    )
    judge(
        "preflight",
        "s.cpp",
        "--for",
        site,
        env={"CPLUS_INCLUDE_PATH": "lib"},
        status=int(not passes),
    )


def test_preflight_gives_java_the_sites_stack(hello):
    need("javac")
    write(
        {
            "Main.java": 'public class Main { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; } public static void main(String[] a) { f(200000); System.out.println("hello world"); } }'
        }
    )
    runs = [
        document("preflight", "hello", "Main.java", "--for", site, "--time-limit", 9)["runs"][0]
        for site in ("kattis", "uva")
    ]
    assert [each["verdict"] for each in runs] == ["AC", "RTE"]


def test_the_precompiled_header_is_used_only_where_it_changes_nothing(
    hello, here, config, monkeypatch
):
    need("g++")
    monkeypatch.setenv("JUDGE_CACHE", str(here / "cache"))
    write(
        {config / "languages.toml": '[cpp]\nflags = ["-std=c++11", "-H"]'}
    )  # -H marks one with `!`.
    main = '\nint main() { assert(0); puts("hello world"); }'

    def build(start, expected):
        write({"a.cpp": start + main, "first.h": "#pragma once\n#include <bits/stdc++.h>\n"})
        done = judge("test", "hello", "a.cpp", "--case", "1", "a.cpp")
        assert done.stdout.startswith(expected)
        return "\n! " in done.stderr

    assert not build("#include <bits/stdc++.h>", "RTE")
    (header,) = until(lambda: list(here.glob("cache/headers/[0-9a-f]*/*.gch")), 150)
    assert build("// edited\n#include <bits/stdc++.h>", "RTE") and build(
        '#include "first.h"', "RTE"
    )
    assert not build("#define NDEBUG\n#include <bits/stdc++.h>", "AC")
    write({"spoil.py": f"open({str(header)!r}, 'a')"})
    assert verdict("hello", "spoil.py") == "RTE"


@pytest.mark.parametrize(("target", "is_used"), [("sse2", True), ("tune=native", False)])
def test_opening_pragmas_and_macros_are_precompiled(
    hello, here, config, monkeypatch, target, is_used
):
    need("g++")
    if platform.machine() != "x86_64":
        pytest.skip("the targets are those of x86")
    monkeypatch.setenv("JUDGE_CACHE", str(here / "cache"))
    write({config / "languages.toml": '[cpp]\nflags = ["-std=c++11", "-H"]'})
    source = f"""
        #pragma GCC optimize("O3")
        #pragma GCC target("{target}")
        #define NDEBUG
        #include <bits/stdc++.h>
        int main() {{ assert(0); puts("hello world"); }}
    """
    write({"a.cpp": source, "b.cpp": source + "// edited"})
    assert verdict("hello", "a.cpp") == "AC"
    until(lambda: list(here.glob("cache/headers/[0-9a-f]*/*.gch")), 150)
    done = judge("test", "hello", "b.cpp", status=0)
    assert ("\n! " in done.stderr) == is_used


@pytest.mark.parametrize(
    ("start", "kept"),
    [
        ("/* mine */\n#pragma once\n", ""),
        ('#pragma GCC optimize("O3") // fast\r\n', '#pragma GCC optimize("O3")\n'),
        ("#ifdef LOCAL\n#define A \\\n 1\n#endif\n", "#ifdef LOCAL\n#define A \\\n 1\n#endif\n"),
        ("#ifndef A\n#define A\n#else\n#define B\n#endif\n", None),
        ("#ifndef LOCAL\n", None),
        ("#pragma pack(push, 1)\n", None),
        ("#include <cassert>\n", None),
        ("int x;\n", None),
    ],
)
def test_only_lines_that_can_be_repeated_are_precompiled(start, kept):
    include = "#include <bits/stdc++.h>\n"
    path = Path("a.cpp").resolve()
    path.write_bytes((start + include).encode())
    language = languages()["cpp"]
    library = find_library(Source(path, "a.cpp"), language, ())
    expected = None if kept is None else (kept + include).encode()
    assert opening_lines(path, language, library) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"checks/a.c": '#include "../lib/none.h"\nint main(void) {}', "lib/none.h": ""},
        {"checks/a.py": "import lib.none", "checks/lib/none.py": ""},
    ],
)
def test_a_folder_says_which_file_it_withholds(hello, files):
    write(files)
    said = judge("test", "hello", "checks", status=1).stderr
    assert f"{next(iter(files))} does not get" in said and "name the program itself" in said
