"""The messages between kiverify and a worker, which lib/rerun/launch/child.h describes."""

from __future__ import annotations

import socket

CHANNEL = 3


class Channel:
    def __init__(self) -> None:
        self.socket = socket.socket(fileno=CHANNEL)
        self.socket.set_inheritable(False)  # Programs that the code runs get no copy.

    def receive(self) -> tuple[bytes, list[int]] | None:
        """A request with the descriptors that came with it, or None once kiverify has gone."""
        head, descriptors, _, _ = socket.recv_fds(self.socket, 4, 4)
        length, text = int.from_bytes(head, "little"), b""
        while len(text) < length and (part := self.socket.recv(length - len(text))):
            text += part
        return (text, descriptors) if text else None

    def send(self, answer: bytes) -> None:
        self.socket.sendall(len(answer).to_bytes(4, "little") + answer)
