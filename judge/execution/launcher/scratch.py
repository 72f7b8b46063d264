"""Emptying a scratch folder, whatever a program has left in it."""

import os


def clear(folder: str) -> None:
    for name in os.listdir(folder):
        path = os.path.join(folder, name)
        try:
            os.unlink(path)
        except OSError:
            # These tools manage what shutil does not: any depth, and folders without permissions.
            script = 'chmod -R u+rwx "$1"; rm -rf "$1"'
            arguments = ["sh", "-c", "exec 2>/dev/null; " + script, "sh", path]
            os.spawnve(os.P_WAIT, "/bin/sh", arguments, {"PATH": os.defpath})
