"""Copying a source to the clipboard, where this desktop has one."""

import os
import shutil
import subprocess

# Each with the variable that shows its kind of desktop to be there.
TOOLS = (
    ("WAYLAND_DISPLAY", ("wl-copy",)),
    ("DISPLAY", ("xclip", "-selection", "clipboard")),
    ("DISPLAY", ("xsel", "--clipboard", "--input")),
    ("WSL_DISTRO_NAME", ("clip.exe",)),
    ("PATH", ("pbcopy",)),
)
PATIENCE_SECONDS = 5


def _copies(command: tuple[str, ...], content: bytes) -> bool:
    """Some of these stay behind to serve the text, and so must not hold on to our output."""
    quiet = subprocess.DEVNULL
    try:
        subprocess.run(
            command, input=content, stdout=quiet, stderr=quiet, timeout=PATIENCE_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True


def copy(content: bytes) -> bool:
    usable = (
        tool for variable, tool in TOOLS if os.environ.get(variable) and shutil.which(tool[0])
    )
    return any(_copies(tool, content) for tool in usable)
