"""The case bases that come with the package, and the names that stand for them wherever a file does."""

from pathlib import Path

from broodcase.errors import InputError, unknown
from broodcase.files import user_path

_PACKAGE = Path(__file__).parent

SHIPPED_BASES = {
    "abilities": _PACKAGE / "bot" / "abilities" / "data" / "abilities.npz",
    "build-orders": _PACKAGE / "config" / "data" / "cases" / "build-orders.npz",
    "fighting": _PACKAGE / "navigation" / "data" / "fighting.npz",
    "navigating": _PACKAGE / "navigation" / "data" / "navigating.npz",
    "avoiding": _PACKAGE / "navigation" / "data" / "avoiding.npz",
    "tactical": _PACKAGE / "navigation" / "data" / "tactical.npz",
}


def is_bare_name(name_or_path: str | Path, folder: Path = Path()) -> bool:
    """Whether this names something shipped: it has no folder or suffix, and `folder` has no such file."""
    path = user_path(name_or_path)
    return len(path.parts) == 1 and not path.suffix and not (folder / path).is_file()


def base_path(name_or_path: str | Path, folder: Path = Path()) -> Path:
    """The file of a shipped case base's name, or else the user's file, counted from `folder`.

    >>> base_path("Fighting").name, base_path("mine.npz").name
    ('fighting.npz', 'mine.npz')
    """
    if not is_bare_name(name_or_path, folder):
        return folder / user_path(name_or_path)
    name = str(name_or_path).lower().replace("_", "-")
    if name not in SHIPPED_BASES:
        raise InputError(f"{name_or_path}: no such file; {unknown('shipped base', name, SHIPPED_BASES)}")
    return SHIPPED_BASES[name]
