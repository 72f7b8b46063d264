"""The scratch folder: emptying it, and measuring the files in it."""

import os
import stat


def clear(folder: str) -> None:
    """Remove whatever a program has left."""
    stubborn = False
    for name in os.listdir(folder):
        try:
            os.unlink(os.path.join(folder, name))
        except OSError:
            stubborn = True
    if stubborn:
        # These tools manage what shutil does not: any depth, and folders without permissions.
        script = 'exec 2>/dev/null; chmod -R u+rwx "$1"; find "$1" -mindepth 1 -delete'
        os.spawnve(os.P_WAIT, "/bin/sh", ["sh", "-c", script, "sh", folder], {"PATH": os.defpath})


def files(folder: str) -> "list[tuple[str, os.stat_result]]":
    """Each file's path below `folder`, and its facts. Unlike os.walk, this manages any depth."""
    found = []
    folders = [""]
    for inner in folders:
        for name in listing(os.path.join(folder, inner)):
            path = os.path.join(inner, name)
            try:
                facts = os.lstat(os.path.join(folder, path))
            except OSError:
                continue
            if stat.S_ISDIR(facts.st_mode):
                folders.append(path)
            else:
                found.append((path, facts))
    return found


def listing(folder: str) -> "list[str]":
    try:
        return os.listdir(folder)
    except OSError:
        return []
