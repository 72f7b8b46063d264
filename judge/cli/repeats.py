"""Saying so when an option that takes one value is given several."""

import copy
from collections.abc import Sequence

import click

from judge.report import console, text


def _collecting(option: click.Parameter) -> click.Parameter:
    twin = copy.copy(option)
    twin.multiple = True
    return twin


def note_dropped_values(command: click.Command, args: Sequence[str]) -> None:
    """Click keeps only the last. A call that does not parse is left for the command to refuse."""
    context = click.Context(command, resilient_parsing=True)
    if isinstance(command, click.Group):
        if args and (inner := command.get_command(context, args[0])):
            note_dropped_values(inner, args[1:])
        return
    options = (each for each in command.params if isinstance(each, click.Option))
    singles = [each for each in options if not each.multiple and not each.is_flag]
    params = [_collecting(each) if each in singles else each for each in command.params]
    parser = click.Command(command.name, params=params).make_parser(context)
    values, _, _ = parser.parse_args(list(args))
    for option in singles:
        *earlier, last = values.get(option.name or "") or [None]
        if dropped := [value for value in earlier if value != last]:
            said = (
                f"{option.opts[-1]} takes one value: {last} is used, and not {', '.join(dropped)}"
            )
            console.note(text.name(said))
