"""judge new and judge listen"""

import os
import threading
from collections import Counter
from pathlib import Path

import click

from judge.formats import scaffold, workspace
from judge.formats.companion import Received
from judge.remote.listen import listener
from judge.report import console, text


@click.command()
@click.argument("name", metavar="ID")
def new(name: str) -> None:
    """Start a problem of your own, with a solution, generator and validator."""
    for path in scaffold.new_problem(name):
        console.say(f"wrote {text.name(os.path.relpath(path))}")
    console.say(f"next: edit them, then run `judge verify {name}`")


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="[default: one that the extension posts to]",
)
@click.option("--once", is_flag=True, help="Stop after one problem, or one whole contest.")
def listen(port: int | None, once: bool) -> None:
    """Take problems from the Competitive Companion browser extension."""
    root, arrived = workspace.find() or Path.cwd(), Counter[str]()

    def tell(news: Received | str) -> None:
        if isinstance(news, str):
            console.note(news)
            return
        fate = text.count(news.samples, "sample") if news.is_new else "here already, left as it is"
        console.say(f"{news.id}  {news.title}  ({fate})  next: judge test {news.id} FILE")
        for note in news.notes:
            console.note(f"{news.id}: {note}")
        arrived[news.batch[0]] += 1
        if once and arrived[news.batch[0]] >= news.batch[1]:
            threading.Thread(target=server.shutdown).start()

    with listener(port, root, tell) as server:
        console.say(
            f"listening on 127.0.0.1:{server.server_port}; problems go to {root / 'testdata'}"
        )
        server.serve_forever(poll_interval=0.1)
