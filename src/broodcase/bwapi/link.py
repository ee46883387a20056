"""Finding a BWAPI server and taking turns with it, over the Windows pipe or the POSIX socket.

A server takes a client only before its first game frame, so this module imports nothing slow.
"""

import mmap
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from broodcase.bwapi import protocol
from broodcase.errors import InputError

_CODE_BYTES = 4 if sys.platform == "win32" else 1
_POLL_SECONDS = 0.05


class Disconnected(Exception):
    """The other side has gone."""


class Link:
    """One end of a connection: the shared GameData, and the stream that says whose turn it is.

    `connect` gives a client's end. Only the side whose turn it is may touch `memory`:

        link.receive()  # sleeps until the other side has sent
        ...
        link.send()
    """

    def __init__(self, memory: mmap.mmap, stream: int, own_code: int, other_code: int) -> None:
        self.memory = memory
        self._stream = stream
        self._own_code = own_code.to_bytes(_CODE_BYTES, "little")
        self._other_code = other_code.to_bytes(_CODE_BYTES, "little")

    def send(self) -> None:
        """Give the turn away."""
        try:
            os.write(self._stream, self._own_code)
        except OSError as error:
            raise Disconnected from error

    def receive(self) -> None:
        """Wait for the turn."""
        try:
            while (code := os.read(self._stream, _CODE_BYTES)) != self._other_code:
                if not code:
                    raise Disconnected
        except OSError as error:
            raise Disconnected from error

    def close(self) -> None:
        """Hang up. The memory is unmapped when the last array that views it is dropped."""
        os.close(self._stream)


if sys.platform == "win32":
    import _winapi
    from contextlib import ExitStack

    def open_memory(name: str, size: int) -> mmap.mmap:
        """Map what a server has shared. On its own, `mmap` would create a mapping that is missing."""
        handle = _winapi.OpenFileMapping(_winapi.FILE_MAP_READ, False, rf"Local\{name}")
        try:
            return mmap.mmap(-1, size, tagname=rf"Local\{name}")
        finally:
            _winapi.CloseHandle(handle)

    def open_link(pid: int) -> Link:
        """Connect to one server, or raise OSError."""
        with ExitStack() as on_failure:
            pipe = os.open(protocol.pipe_path(pid), os.O_RDWR | os.O_BINARY)
            on_failure.callback(os.close, pipe)
            _check_version(open_memory(protocol.memory_name(pid), 4))  # other versions have other sizes
            memory = open_memory(protocol.memory_name(pid), protocol.GAME_DATA_BYTES)
            on_failure.pop_all()
        return Link(memory, pipe, protocol.CLIENT_CODE, protocol.SERVER_CODE)

else:
    import _posixshmem  # multiprocessing.shared_memory would delete the server's memory when we exit
    import socket

    def open_memory(name: str, size: int) -> mmap.mmap:
        """Map what a server has shared."""
        descriptor = _posixshmem.shm_open(f"/{name}", os.O_RDWR)
        try:
            return mmap.mmap(descriptor, size)
        except ValueError as error:  # the server has made it, but not yet given it a size
            raise OSError(error) from None
        finally:
            os.close(descriptor)

    def open_link(pid: int) -> Link:
        """Connect to one server, or raise OSError."""
        # Map the memory (size 0 is all of it) before connecting: a server removes its name once it accepts.
        memory = open_memory(protocol.memory_name(pid), 0)
        with socket.socket(socket.AF_UNIX) as stream:
            stream.setblocking(False)  # fail, rather than queue behind another client
            stream.connect(protocol.socket_path(pid))
            stream.setblocking(True)
            _check_version(memory)
            return Link(memory, stream.detach(), protocol.CLIENT_CODE, protocol.SERVER_CODE)


def _check_version(memory: mmap.mmap) -> None:
    protocol.check_version(int.from_bytes(memory[:4], "little", signed=True))


def free_servers(table: str) -> list[int]:
    """The process ids in a game table that have no client, longest waiting first. Some may be dead."""
    try:
        with open_memory(table, protocol.TABLE_BYTES) as memory:
            rows = list(protocol.TABLE_ROW.iter_unpack(memory[:]))
    except OSError:
        return []
    return [pid for pid, connected, _ in sorted(rows, key=lambda row: row[2]) if pid and not connected]


def connect(
    on_wait: Callable[[str], object],
    table: str = protocol.GAME_TABLE,
    pid: int | None = None,
    timeout_seconds: float | None = None,
) -> Link:
    """Wait for the server with this process id, or else for any free one in the game table.

    If none is there at once, `on_wait` is called with a message for the user.
    """
    wanted = f"BWAPI server {pid}" if pid else "a BWAPI server"
    started = time.monotonic()
    told = False
    while True:
        for candidate in [pid] if pid else free_servers(table):
            with suppress(OSError):
                return open_link(candidate)
        if timeout_seconds is not None and time.monotonic() - started >= timeout_seconds:
            raise InputError(f"no game: {wanted} did not turn up in {timeout_seconds:g} s")
        if not told:
            on_wait(f"Waiting for {wanted}: start StarCraft with BWAPI 4.4.0, OpenBW or `broodcase serve`.")
            told = True
        time.sleep(_POLL_SECONDS)
