"""The names, sizes and versions on which a BWAPI client and server agree."""

import struct

from broodcase.errors import InputError

VERSIONS = {10003: "4.4.0", 10002: "4.2.0 or 4.3.0"}
GAME_DATA_BYTES = 33_017_048
GAME_TABLE = "bwapi_shared_memory_game_list"
TABLE_ROW = struct.Struct("<I?3xI")  # the server's process id, whether it has a client, its last keep-alive
TABLE_BYTES = 8 * TABLE_ROW.size
CLIENT_CODE, SERVER_CODE = 1, 2  # what the client, and the server, send to end their turn


def memory_name(pid: int) -> str:
    return f"bwapi_shared_memory_{pid}"


def socket_path(pid: int) -> str:
    return f"/tmp/bwapi_socket_{pid}"


def pipe_path(pid: int) -> str:
    return rf"\\.\pipe\bwapi_pipe_{pid}"


def check_version(version: int) -> None:
    if version not in VERSIONS:
        # Before 4.2.0 there was no version, and GameData began with some smaller number.
        name = "4.1.2 or older" if 0 <= version < min(VERSIONS) else "of an unknown release"
        known = " and ".join(f"{release} ({number})" for number, release in VERSIONS.items())
        raise InputError(f"BWAPI {name} (client version {version}) is not supported; only {known} are")
