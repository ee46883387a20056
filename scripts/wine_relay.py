"""Runs under Wine for try_bundle.py, in StarCraft's place: offers a POSIX server as a Windows one.

The named Windows mapping is backed by the server's own shared memory, so nothing is copied. Turns pass
between the Windows pipe and this program's standard input and output.
"""

import mmap
import os
import sys
from contextlib import suppress
from pathlib import Path

from broodcase.bwapi.link import Disconnected
from broodcase.bwapi.listener import listen
from broodcase.bwapi.protocol import memory_name

assert sys.platform == "win32"

with (
    Path(sys.argv[1]).open("r+b") as shared,
    mmap.mmap(shared.fileno(), 0, tagname=rf"Local\{memory_name(os.getpid())}"),
    listen() as listener,
    suppress(Disconnected),
):
    os.write(1, b"L")  # listening
    link = listener.accept()
    os.write(1, b"C")  # connected
    while os.read(0, 1):
        link.send()
        link.receive()
        os.write(1, b"T")  # the client has had its turn
