from contextlib import closing

import pytest

from broodcase.bwapi import protocol
from broodcase.bwapi.link import Disconnected, connect, free_servers, open_memory
from broodcase.bwapi.listener import listen
from broodcase.errors import InputError
from tests.bwapi.staging import private_table, unused_pid


def test_waits_with_one_message_and_gives_up_when_told_to():
    messages = []
    with pytest.raises(InputError, match=r"did not turn up in 0\.12 s"):
        connect(messages.append, private_table(), timeout_seconds=0.12)
    assert [message.partition(":")[0] for message in messages] == ["Waiting for a BWAPI server"]


def test_skips_dead_and_taken_rows_and_takes_the_longest_waiting():
    table, dead = private_table(), unused_pid()
    with listen(table, unused_pid()) as taken, listen(table, unused_pid()) as newer:
        with listen(table, unused_pid()) as older, open_memory(table, protocol.TABLE_BYTES) as rows:
            for row, values in enumerate(
                [(taken.pid, 1, 1), (newer.pid, 0, 4), (older.pid, 0, 3), (dead, 0, 2)]
            ):
                protocol.TABLE_ROW.pack_into(rows, row * protocol.TABLE_ROW.size, *values)
            assert free_servers(table) == [dead, older.pid, newer.pid]
            with closing(connect(pytest.fail, table)) as client:
                older.accept().memory[100] = 42
                assert client.memory[100] == 42
            rows[3 * protocol.TABLE_ROW.size :] = bytes(5 * protocol.TABLE_ROW.size)
        assert free_servers(table) == [newer.pid]
    with pytest.raises(FileNotFoundError):
        open_memory(table, protocol.TABLE_BYTES)


def test_a_named_server_needs_no_table_and_its_end_is_noticed():
    with listen(private_table(), unused_pid()) as server:
        client = connect(pytest.fail, private_table(), server.pid)
        server.accept().send()
        client.receive()
    with closing(client):
        for wait in client.receive, client.send:
            with pytest.raises(Disconnected):
                wait()


@pytest.mark.parametrize(("version", "name"), [(4708, "4.1.2 or older"), (10004, "of an unknown release")])
def test_refuses_another_version_by_name(version, name):
    table = private_table()
    with listen(table, unused_pid(), version), pytest.raises(InputError, match=rf"BWAPI {name} .*4\.4\.0"):
        connect(pytest.fail, table)
