"""Messages between the judge and a launcher: a length, a marshalled value, and descriptors."""

import _socket
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def send(channel: "_socket.socket", value: "Any", fds: "Sequence[int]" = ()) -> None:
    body = marshal.dumps(value, 2)  # Every interpreter reads version 2.
    message = len(body).to_bytes(4, "big") + body
    packed = b"".join(fd.to_bytes(4, sys.byteorder) for fd in fds)
    rights = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)] if fds else []
    sent = channel.sendmsg([message], rights)
    if sent < len(message):
        channel.sendall(message[sent:])


def receive(channel: "_socket.socket") -> "tuple[Any, list[int]]":
    """The next value and its descriptors. Raises EOFError when the other side has gone."""
    head, rights, _, _ = channel.recvmsg(4, _socket.CMSG_SPACE(12))
    if len(head) < 4:
        raise EOFError
    size = int.from_bytes(head, "big")
    body = b""
    while len(body) < size:
        part = channel.recv(size - len(body))
        if not part:
            raise EOFError
        body += part
    packed = rights[0][2] if rights else b""
    fds = [int.from_bytes(packed[at : at + 4], sys.byteorder) for at in range(0, len(packed), 4)]
    return marshal.loads(body), fds
