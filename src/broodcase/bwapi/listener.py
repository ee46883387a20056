"""The server's end of the transport: share a GameData, enter the game table and wait for a client."""

import mmap
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from broodcase.bwapi import protocol
from broodcase.bwapi.link import Link
from broodcase.bwapi.protocol import TABLE_ROW

_SEAT_STEP = 2**22 + 1  # past every process id on Linux, and odd, which none is on Windows


def seat_id(seat: int) -> int:
    """What a seat is listed under. BWAPI expects a process for each seat, so later ones get unused ids."""
    return os.getpid() + seat * _SEAT_STEP


class Listener:
    """One seat that a client can find in a game table. `listen` makes it, and clears it away.

    with listen() as listener:
        link = listener.accept(timeout_seconds=60)
    """

    def __init__(self, pid: int, table: mmap.mmap, version: int, cleanup: ExitStack) -> None:
        self.pid = pid
        self._table = table
        self._cleanup = cleanup
        self._memory = _share(protocol.memory_name(pid), protocol.GAME_DATA_BYTES)
        cleanup.callback(_unshare, protocol.memory_name(pid))
        self._memory[:4] = version.to_bytes(4, "little")
        self._accept = cleanup.enter_context(_listening(pid))
        rows = list(TABLE_ROW.iter_unpack(table[:]))
        # As BWAPI does: our own old row, else an empty one, else the one that has been silent for longest.
        row = min(range(len(rows)), key=lambda i: (rows[i][0] != pid, rows[i][0] != 0, rows[i][2]))
        self._row_offset = row * TABLE_ROW.size
        TABLE_ROW.pack_into(table, self._row_offset, pid, False, int(time.monotonic()))
        cleanup.callback(self._mark, 0, False)

    def accept(self, timeout_seconds: float | None = None) -> Link:
        """Wait for the seat's one client, or raise TimeoutError. The server has the first turn."""
        link = Link(self._memory, self._accept(timeout_seconds), protocol.SERVER_CODE, protocol.CLIENT_CODE)
        self._cleanup.callback(link.close)
        _unshare(protocol.memory_name(self.pid))  # so that being killed from here on leaves no memory behind
        self._mark(self.pid, True)
        return link

    def _mark(self, pid: int, connected: bool) -> None:
        # The table has eight rows, so a ninth server may have taken ours.
        if TABLE_ROW.unpack_from(self._table, self._row_offset)[0] == self.pid:
            TABLE_ROW.pack_into(self._table, self._row_offset, pid, connected, pid and int(time.monotonic()))


@contextmanager
def listen(
    table: str = protocol.GAME_TABLE, pid: int | None = None, version: int = max(protocol.VERSIONS)
) -> Iterator[Listener]:
    """List a seat in a game table. At the end its row, shared memory and socket are removed."""
    rows = _share(table, protocol.TABLE_BYTES)
    try:
        with ExitStack() as cleanup:
            yield Listener(pid or os.getpid(), rows, version, cleanup)
    finally:
        if not any(row[0] for row in TABLE_ROW.iter_unpack(rows[:])):
            _unshare(table)


def remove_leavings(pid: int) -> None:
    """Remove the shared memory and the socket of a server that was killed before it had a client."""
    _unshare(protocol.memory_name(pid))
    Path(protocol.socket_path(pid)).unlink(missing_ok=True)


if sys.platform == "win32":
    import _winapi
    import msvcrt

    _PIPE_NOWAIT, _ERROR_PIPE_LISTENING = 1, 536

    def _share(name: str, size: int) -> mmap.mmap:
        return mmap.mmap(-1, size, tagname=rf"Local\{name}")

    def _unshare(name: str) -> None:
        """Windows drops a mapping with its last handle."""

    @contextmanager
    def _listening(pid: int) -> Iterator[Callable[[float | None], int]]:
        mode = _winapi.PIPE_TYPE_MESSAGE | _winapi.PIPE_READMODE_MESSAGE
        pipe = _winapi.CreateNamedPipe(
            protocol.pipe_path(pid), _winapi.PIPE_ACCESS_DUPLEX, mode, 1, 4096, 4096, 0, _winapi.NULL
        )

        def has_client() -> bool:
            try:
                _winapi.ConnectNamedPipe(pipe, False)
            except OSError as error:
                if error.winerror == _ERROR_PIPE_LISTENING:
                    return False
                if error.winerror != _winapi.ERROR_PIPE_CONNECTED:  # the client was there first
                    raise
            return True

        def accept(timeout_seconds: float | None) -> int:
            if timeout_seconds is None:
                has_client()  # blocks until there is one
            else:
                deadline = time.monotonic() + timeout_seconds
                _winapi.SetNamedPipeHandleState(
                    pipe, _winapi.PIPE_READMODE_MESSAGE | _PIPE_NOWAIT, None, None
                )
                while not has_client():
                    if time.monotonic() >= deadline:
                        raise TimeoutError
                    time.sleep(0.05)
                _winapi.SetNamedPipeHandleState(pipe, _winapi.PIPE_READMODE_MESSAGE, None, None)
            return msvcrt.open_osfhandle(pipe, os.O_BINARY)

        yield accept

else:
    import _posixshmem
    import select
    import socket

    def _share(name: str, size: int) -> mmap.mmap:
        descriptor = _posixshmem.shm_open(f"/{name}", os.O_RDWR | os.O_CREAT, 0o600)
        try:
            if os.fstat(descriptor).st_size < size:
                os.ftruncate(descriptor, size)
            return mmap.mmap(descriptor, size)
        finally:
            os.close(descriptor)

    def _unshare(name: str) -> None:
        with suppress(FileNotFoundError):
            _posixshmem.shm_unlink(f"/{name}")

    @contextmanager
    def _listening(pid: int) -> Iterator[Callable[[float | None], int]]:
        path = Path(protocol.socket_path(pid))

        def stop() -> None:
            door.close()
            path.unlink(missing_ok=True)

        def accept(timeout_seconds: float | None) -> int:
            if not select.select([door], [], [], timeout_seconds)[0]:
                raise TimeoutError
            path.unlink(missing_ok=True)  # first, so that no other client can queue for a seat that is taken
            stream = door.accept()[0].detach()
            stop()
            return stream

        path.unlink(missing_ok=True)
        door = socket.socket(socket.AF_UNIX)
        try:
            door.bind(str(path))
            door.listen(0)
            yield accept
        finally:
            stop()
