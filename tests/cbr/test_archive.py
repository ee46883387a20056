import numpy as np
import pytest

from broodcase.cbr.archive import Archive, reading
from broodcase.errors import InputError
from broodcase.files import replacing


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "cases.npz"
    Archive("toy cases", 2, {"k": 3}, {"q": np.arange(50, dtype=np.float32)}).save(path)
    return path


def opened(path, kind="toy cases", version=2):
    with reading(path, kind, version) as archive:
        return archive.settings, archive.arrays["q"].tolist()


def test_what_is_saved_comes_back(path):
    assert opened(path) == ({"k": 3}, list(range(50)))


def test_another_kind_or_a_later_version_is_refused_by_name(path):
    with pytest.raises(InputError, match="holds toy cases, not traces"):
        opened(path, kind="traces")
    with pytest.raises(InputError, match="format version 2; this release reads up to 1"):
        opened(path, version=1)


def test_a_flipped_byte_is_refused_or_harmless(path):
    whole, expected = path.read_bytes(), opened(path)
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            outcome = opened(path)
        except InputError as error:
            outcome = str(error)
        assert outcome == expected or "cases.npz" in outcome


def test_an_interrupted_save_leaves_the_old_file_alone(path):
    def interrupted():
        with replacing(path) as stream:
            stream.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert opened(path)[0] == {"k": 3}
    assert list(path.parent.iterdir()) == [path]
