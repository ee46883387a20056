"""The compiled rules: built once, kept in the user's cache folder, and loaded without importing Numba."""

import ctypes
import hashlib
import sys
from collections.abc import Callable
from enum import EnumMeta
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from broodcase.engine.rules import entries
from broodcase.files import replacing


class Kernel:
    """The functions of rules/entries.py. Each takes addresses in place of its structs and arrays."""

    survey_ground: Callable[..., int]
    reset_game: Callable[..., int]
    reset_games: Callable[..., int]
    place_units: Callable[..., int]
    add_larva: Callable[..., int]
    kill_unit: Callable[..., int]
    send_commands: Callable[..., int]
    send_to_games: Callable[..., int]
    step_game: Callable[..., int]
    step_games: Callable[..., int]
    observe_game: Callable[..., int]

    def __init__(self, code: bytes) -> None:
        self._loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
        self._loader.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._loader.finalize_object()
        for entry in _ENTRIES:
            prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * entry.__code__.co_argcount)
            setattr(self, entry.__name__, prototype(self._loader.get_function_address(entry.__name__)))


_ENTRIES: list[Any] = [getattr(entries, name) for name in Kernel.__annotations__]


def _machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(
        llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten(), opt=3, jit=True
    )


def cache_key() -> str:
    """A digest of all that goes into the machine code, and of nothing else: no path and no file time."""
    here = Path(__file__).parent
    digest = hashlib.sha256()
    for source in (here / "compiler.py", here / "structs.py", *sorted((here / "rules").glob("*.py"))):
        digest.update(source.read_bytes())
    constants: list[object] = [version("numba"), llvm.get_host_cpu_features().flatten(), sys.platform]
    for name in sorted(name for name in sys.modules if name.startswith(f"{entries.__package__}.")):
        for value in vars(sys.modules[name]).values():
            if isinstance(value, EnumMeta):
                constants.append([(member.name, member.value) for member in value])  # type: ignore[var-annotated]
            elif isinstance(value, int | np.dtype):
                constants.append(value)
    digest.update(repr(constants).encode())
    return digest.hexdigest()[:24]


@cache
def kernel() -> Kernel:
    path = user_cache_path("broodcase", ensure_exists=True) / f"engine-{cache_key()}.o"
    if not path.exists():
        with FileLock(path.with_suffix(".lock")):  # workers that start together wait for one compile
            if not path.exists():
                print("Compiling the engine. This takes about half a minute, once.", file=sys.stderr)
                from broodcase.engine.compiler import machine_code

                code = machine_code(_ENTRIES, _machine())
                with replacing(path) as stream:
                    stream.write(code)
    return Kernel(path.read_bytes())
