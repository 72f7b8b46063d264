"""`judge submit`, against loopback servers that expect what the official clients send."""

import base64
import email
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from support import document, judge, write

SECRET = "s3cr3t%token"
DROP = object()
API = "/api/v4/contests"


class Site(BaseHTTPRequestHandler):
    def form(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        kind = self.headers["Content-Type"] or ""
        if not kind.startswith("multipart"):
            return {key: value for key, (value,) in parse_qs(body.decode()).items()}
        parts = email.message_from_bytes(f"Content-Type: {kind}\n\n".encode() + body).get_payload()
        fields = {part.get_param("name", header="content-disposition"): part for part in parts}
        return {
            name: (part.get_filename(), part.get_payload())
            if part.get_filename()
            else part.get_payload()
            for name, part in fields.items()
        }

    def do_GET(self):
        self.server.requests.append((self.path, self.headers, self.form()))
        replies = self.server.replies.get(self.path, [(404, "")])
        reply = replies.pop(0) if replies[1:] else replies[0]
        if reply is not DROP:
            body = (reply[1] if isinstance(reply[1], str) else json.dumps(reply[1])).encode()
            self.send_response(reply[0])
            self.send_header("Set-Cookie", "session=open")
            self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def site(hello, here, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        done = {"status_id": 16, "row_html": '<td data-type="cpu">0.04&nbsp;s</td>'}
        judgements = [{"judgement_type_id": "WA", "current": False}, {"judgement_type_id": "AC"}]
        server.replies = {
            "/login": [(200, "Login successful!")],
            "/submit": [(200, "Submission received. Submission ID: 77.")],
            "/submissions/77?json": [(200, {"status_id": 5}), DROP, (200, done)],
            API: [(200, [{"id": "3", "shortname": "demo"}])],
            f"{API}/3/problems": [
                (200, [{"id": "hello", "label": "A"}, {"id": "9", "label": "B"}])
            ],
            f"{API}/3/languages": [
                (200, [{"id": "py3", "extensions": ["py"], "entry_point_required": True}])
            ],
            f"{API}/3/submissions": [(201, {"id": "77"})],
            f"{API}/3/judgements?submission_id=77": [
                (200, []),
                (200, [{"judgement_type_id": None}]),
                (200, judgements),
            ],
        }
        urls = {"loginurl": "login", "submissionurl": "submit", "submissionsurl": "submissions"}
        lines = "".join(f"{key}: {server.url}/{path}\n" for key, path in urls.items())
        write({".kattisrc": f"[user]\nusername: red\ntoken: {SECRET}\n[kattis]\n{lines}"})
        write({".netrc": f"machine 127.0.0.1 login red password {SECRET}\n"})
        monkeypatch.setenv("HOME", str(here))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("SUBMITBASEURL", server.url)
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()


def submit(to, *args, **options):
    done = judge("submit", "hello", "echo.py", "--to", to, *args, **options)
    assert "s3cr3t" not in done.stdout + done.stderr
    return done.stdout + done.stderr


def sent(site):
    return [
        request for request in site.requests if request[0] in ("/submit", f"{API}/3/submissions")
    ]


def test_kattis(site, tmp_path, monkeypatch):
    monkeypatch.setenv("SUBMITCONTEST", "meant for DOMjudge")
    out = submit("kattis", input="y\n", status=0)
    assert f"{site.url}/submit" in out and "AC  0.04 s" in out
    assert site.requests[0][2] == {"user": "red", "script": "true", "token": SECRET}
    ((_, headers, form),) = sent(site)
    assert (headers["Cookie"], headers["User-Agent"]) == ("session=open", "kattis-cli-submit")
    assert form == {
        "submit": "true",
        "submit_ctr": "2",
        "script": "true",
        "tag": "",
        "mainclass": "",
        "problem": "hello",
        "language": "Python 3",
        "sub_file[]": ("echo.py", "print(input())\n"),
    }
    (attempt,) = document("history")["attempts"]
    assert (attempt["site"], attempt["verdict"]) == ("kattis", "AC")
    assert not any(b"s3cr3t" in path.read_bytes() for path in (tmp_path / "history").iterdir())


def test_domjudge(site):
    assert "problem B of contest 3" in submit("domjudge", "--id", "b", "--yes", status=0)
    ((_, headers, form),) = sent(site)
    assert base64.b64decode(headers["Authorization"].split()[1]).decode() == f"red:{SECRET}"
    assert form == {
        "problem": "9",
        "language": "py3",
        "entry_point": "echo.py",
        "code[]": ("echo.py", "print(input())\n"),
    }
    assert "it has: A, B" in submit("domjudge", "--id", "z", "--yes", status=2)


def test_nothing_is_sent_unasked_or_after_a_local_failure(site):
    submit("kattis", input="n\n", status=1)
    assert "--yes" in submit("kattis", status=2)
    write({"echo.py": "print(1)"})
    assert "--force" in submit("kattis", "--yes", status=1)
    assert not site.requests
    submit("kattis", "--yes", "--force", status=0)


@pytest.mark.parametrize(
    ("to", "path", "reply", "status", "words"),
    [
        ("kattis", "/login", (403, SECRET), 2, "login to Kattis failed"),
        (
            "kattis",
            "/submit",
            (200, f"Problem not found<br />{SECRET}"),
            2,
            "refused the submission: Problem not found",
        ),
        ("kattis", "/submit", (200, "You are out of submission tokens."), 3, "rate limit"),
        ("kattis", "/submit", (429, ""), 3, "rate limit"),
        ("kattis", "/submit", DROP, 3, "may have arrived"),
        ("kattis", "/submit", (502, ""), 3, "may have arrived"),
        (
            "kattis",
            "/submissions/77?json",
            (200, {"status_id": 8, "feedback_html": "<pre>a &lt; b</pre>"}),
            1,
            "CE  a < b",
        ),
        ("domjudge", API, (401, ""), 2, "login to DOMjudge failed"),
        ("domjudge", API, (200, "<html>"), 3, "JSON"),
        (
            "domjudge",
            f"{API}/3/submissions",
            (400, {"message": "The contest is closed"}),
            2,
            "contest is closed",
        ),
        ("domjudge", f"{API}/3/submissions", DROP, 3, "connection to DOMjudge dropped"),
        ("domjudge", f"{API}/3/judgements?submission_id=77", (200, []), 3, "no verdict in 1 s"),
    ],
)
def test_each_trouble_has_its_message_and_nothing_is_sent_twice(
    site, to, path, reply, status, words
):
    site.replies[path] = [reply]
    assert words in submit(to, "--yes", "--wait", 1, status=status)
    assert len(sent(site)) == (path not in ("/login", API))


def test_a_problem_that_is_not_here_is_sent_untested_unless_it_is_a_slip(site):
    args = "echo.py", "--to", "kattis", "--yes"
    judge("submit", "./helo", *args, status=2)
    judge("submit", "helo", *args, "--id", "hello", status=2)
    assert not site.requests
    assert "no tests are run" in judge("submit", "carrots", *args, status=0).stderr
    write({"hello/problem.toml": 'url = "https://open.kattis.com/problems/hi2?tab=x"'})
    submit("kattis", "--yes", status=0)
    assert [form["problem"] for _, _, form in sent(site)] == ["carrots", "hi2"]


def test_broken_credential_files_are_not_quoted(site):
    write({".kattisrc": f"token {SECRET}", ".netrc": f"machine 127.0.0.1 {SECRET} x"})
    assert "not a valid INI" in submit("kattis", "--yes", status=2)
    assert "not a valid .netrc" in submit("domjudge", "--yes", status=2)
    Path(".kattisrc").unlink()
    assert "no ~/.kattisrc" in submit("kattis", "--yes", status=2)


def test_a_site_without_an_api_gives_its_page(site):
    assert "paste echo.py at https://" in submit("cses", status=0)
    assert not site.requests
