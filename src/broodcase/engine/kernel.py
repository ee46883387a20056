"""The compiled rules: built once, kept in the user's cache folder, and loaded without importing Numba.

With the environment variable BROODCASE_CHECKED set to 1, games use the checked build. It is slower, and
raises `RuleError` where the usual build would read or write the wrong memory.
"""

import ctypes
import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from enum import EnumMeta
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import FunctionType
from typing import Any, get_type_hints

import llvmlite.binding as llvm
import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from broodcase.engine import structs
from broodcase.engine.rules import entries
from broodcase.errors import InputError
from broodcase.files import replacing

CHECKED_VARIABLE = "BROODCASE_CHECKED"
REPORT_SYMBOL = "broodcase_report_fault"
FAILED = -(2**63)  # what an entry point of the checked build returns after a fault
_DIGEST_BYTES = 32


class RuleError(RuntimeError):
    """The checked build caught a rule at fault. The message says what it did, and which rules led there."""


_reports: list[str] = []


def _report(message: bytes, first: int, second: int) -> None:
    _reports.append(message.decode().format(first, second))


_REPORT = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_int64, ctypes.c_int64)(_report)


def _raise_on_fault(result: Any, *_: object) -> Any:
    if result == FAILED:
        message = ", ".join(_reports)
        _reports.clear()
        raise RuleError(message)
    return result


class MachineCode:
    """An object file from `compiler.machine_code`, loaded. Each entry point becomes an attribute.

    Pass a struct by its address, and an array as `*span_of(array)`.
    """

    def __init__(self, code: bytes, entry_points: Sequence[FunctionType], checked: bool) -> None:
        machine = target_machine(checked)
        llvm.add_symbol(REPORT_SYMBOL, ctypes.cast(_REPORT, ctypes.c_void_p).value)
        self._loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        self._loader.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._loader.finalize_object()
        for entry in entry_points:
            kinds = [structs.stored_as(hint) for hint in get_type_hints(entry).values()]
            words = len(kinds) - 1 + sum(isinstance(kind, structs.Span) for kind in kinds)
            prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * words)
            function = prototype(self._loader.get_function_address(entry.__name__))
            if checked:
                function.errcheck = _raise_on_fault
            setattr(self, entry.__name__, function)


class Kernel(MachineCode):
    """The functions of rules/entries.py, compiled. Get it from `kernel()`."""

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


_ENTRIES: list[FunctionType] = [getattr(entries, name) for name in Kernel.__annotations__]


def _features() -> str:
    """The host's. Vector gathers slow down the short loops over units, so LLVM is told to avoid them."""
    features: str = llvm.get_host_cpu_features().flatten()
    return f"{features},+prefer-no-gather,+prefer-no-scatter" if "+avx2" in features else features


def target_machine(checked: bool) -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(
        llvm.get_host_cpu_name(), _features(), opt=0 if checked else 3, jit=True
    )


def named_globals(rule: FunctionType) -> dict[str, Any]:
    """The functions and constants of its module that the rule mentions."""
    return {name: rule.__globals__[name] for name in rule.__code__.co_names if name in rule.__globals__}


def callees(rule: FunctionType) -> list[FunctionType]:
    """The other rules that it mentions."""
    functions = (value for value in named_globals(rule).values() if isinstance(value, FunctionType))
    return [function for function in functions if function.__module__ != structs.__name__]


def reachable(entry_points: Sequence[FunctionType]) -> list[FunctionType]:
    """The entry points, and every rule that they lead to."""
    rules, found = list(entry_points), set(entry_points)
    for rule in rules:
        rules += [callee for callee in callees(rule) if callee not in found]
        found.update(rules)
    return rules


def cache_key(checked: bool) -> str:
    """A digest of all that goes into the machine code, and of nothing else: no path and no file time."""
    here, digest = Path(__file__).parent, hashlib.sha256()
    tools = (here / name for name in ("compiler.py", "pointers.py", "structs.py"))
    for source in (*tools, *sorted((here / "rules").rglob("*.py"))):
        digest.update(source.read_bytes())
    host = llvm.get_host_cpu_name(), _features(), sys.platform
    digest.update(repr((checked, list(Kernel.__annotations__), version("numba"), host)).encode())
    modules = sorted(name for name in sys.modules if name.startswith(f"{entries.__package__}."))
    constants = {id(value): value for name in modules for value in vars(sys.modules[name]).values()}
    for value in constants.values():  # those that come from outside the rules' own files are what matters
        if isinstance(value, EnumMeta):
            digest.update(repr(dict(value.__members__)).encode())
        elif isinstance(value, np.ndarray):
            digest.update(value.tobytes())
        elif isinstance(value, int | float | tuple | np.dtype):
            digest.update(repr(value).encode())
    return digest.hexdigest()[:24]


def kernel() -> Kernel:
    """The engine's machine code. It is compiled first, if the cache has no sound copy."""
    setting = os.environ.get(CHECKED_VARIABLE) or "0"
    if setting not in ("0", "1"):
        raise InputError(f"{CHECKED_VARIABLE} must be 0 or 1, not {setting!r}")
    return _load(setting == "1")


@cache
def _load(checked: bool) -> Kernel:
    path = user_cache_path("broodcase") / f"engine-{cache_key(checked)}.bin"
    return Kernel(cached_code(path, lambda: _compile(checked)), _ENTRIES, checked)


def _compile(checked: bool) -> bytes:
    print("Compiling the engine. This takes about half a minute, once.", file=sys.stderr)
    from broodcase.engine.compiler import machine_code

    return machine_code(_ENTRIES, target_machine(checked), checked)


def cached_code(path: Path, compile_code: Callable[[], bytes]) -> bytes:
    """The code in the file. If that is missing or damaged, the code is compiled and written there."""
    if code := _read_code(path):
        return code
    with ExitStack() as locks:
        with suppress(OSError):  # saving will fail too, and say why
            locks.enter_context(FileLock(path.with_suffix(".lock")))  # workers wait for one compile
        if code := _read_code(path):
            return code
        code = compile_code()
        try:
            with replacing(path) as stream:
                stream.write(hashlib.sha256(code).digest() + code)
        except OSError as error:
            print(
                f"The compiled engine cannot be kept in {path.parent}, so each process compiles it again "
                f"({error.strerror}). On Linux, XDG_CACHE_HOME chooses another folder.",
                file=sys.stderr,
            )
    return code


def _read_code(path: Path) -> bytes | None:
    """The file begins with a digest of the code, since damaged machine code would crash the process."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    digest, code = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
    return code if hashlib.sha256(code).digest() == digest else None
