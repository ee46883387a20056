"""Turns the rules into one piece of machine code.

Numba translates each function alone, with the signature that its annotations give, and sees the others only
as external symbols. LLVM then links and optimises the whole once. Left to itself, Numba would optimise
every callee again inside each of its callers, which takes several times as long.

What would silently give another result than in Python is refused: see `_refuse_lossy_conversions`.
"""

import dis
from collections.abc import Iterator, Sequence
from enum import EnumMeta
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, get_args, get_origin, get_type_hints

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler, imputils
from numba.core import ir as numba_ir
from numba.core.codegen import JITCodeLibrary
from numba.core.errors import NumbaError
from numba.core.registry import cpu_target
from numba.core.typing import templates

from broodcase.engine.kernel import FAILED, callees, named_globals, reachable
from broodcase.engine.pointers import (
    CHECKED_MODEL,
    WORD,
    ArrayType,
    ConstantArray,
    fail,
    is_checked,
    report,
    type_of,
)
from broodcase.engine.structs import stored_as


class CompileError(TypeError):
    """A rule that cannot be compiled to what it means in Python. The message names the rule."""


def machine_code(entries: Sequence[FunctionType], machine: llvm.TargetMachine, checked: bool) -> bytes:
    """An object file that exports the entry points under their own names.

    An entry point takes ints, structs and arrays, and returns an int.
    """
    program = llvm.parse_assembly(str(_entry_points(entries, checked)))
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    builtins: dict[Any, None] = {}  # Numba's libraries for `min`, `max` and the like
    for rule in reachable(entries):
        try:
            library = _translate(rule, checked)
        except (TypeError, NumbaError) as error:
            raise CompileError(f"{_name(rule)}: {error}") from error
        program.link_in(library._final_module)
        builtins |= dict.fromkeys(library._linking_libraries)
    for library in builtins:
        program.link_in(library._get_module_for_linking(), preserve=True)
    exported = {entry.__name__ for entry in entries}
    for defined in (*program.functions, *program.global_variables):
        if not defined.is_declaration and defined.name not in exported:
            defined.linkage = "internal"
    _optimise(program, machine, checked)
    return bytes(machine.emit_object(program))


def _optimise(program: llvm.ModuleRef, machine: llvm.TargetMachine, checked: bool) -> None:
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    if checked:  # only the passes that save more time in making the machine code than they take
        manager = llvm.create_new_module_pass_manager()
        manager.add_sroa_pass()
        manager.add_simplify_cfg_pass()
        manager.add_global_dead_code_eliminate_pass()
    else:
        manager = passes.getModulePassManager()
    manager.run(program, passes)


def _name(rule: FunctionType) -> str:
    return f"{rule.__module__.rpartition('.')[2]}.{rule.__name__}"


def _symbol(rule: FunctionType) -> str:
    return f"{rule.__module__}.{rule.__qualname__}"


def _annotated(hint: Any) -> Any:
    if hint is type(None):
        return types.void
    if get_origin(hint) is tuple:
        return types.BaseTuple.from_types([_annotated(part) for part in get_args(hint)])
    return type_of(stored_as(hint))


@cache
def _signature(rule: FunctionType) -> Any:
    hints = get_type_hints(rule)
    if len(hints) != rule.__code__.co_argcount + 1:
        raise CompileError(f"{_name(rule)} needs an annotation for each argument, and for its result")
    result = _annotated(hints.pop("return"))
    return result(*map(_annotated, hints.values()))


def _call(context: Any, builder: Any, rule: FunctionType, values: Sequence[Any]) -> tuple[Any, Any]:
    """Returns Numba's status, which is an error only in the checked build, and the result."""
    signature = _signature(rule)
    kind = context.call_conv.get_function_type(signature.return_type, signature.args)
    callee = cgutils.get_or_insert_function(builder.module, kind, _symbol(rule))
    status, result = context.call_conv.call_function(
        builder, callee, signature.return_type, signature.args, values
    )
    return status, result


@cache
def _declare(rule: FunctionType) -> None:
    """Let other rules call this one by its symbol."""

    def call(context: Any, builder: Any, _: Any, values: Any) -> Any:
        status, result = _call(context, builder, rule, values)
        if is_checked(context):
            with cgutils.if_unlikely(builder, status.is_error):
                fail(context, builder, f"in {_name(rule)}")
        return result

    signature = _signature(rule)
    templates.infer_global(rule)(templates.make_concrete_template("Rule", rule, [signature]))
    imputils.lower_builtin(rule, *signature.args)(call)


def _entry_points(entries: Sequence[FunctionType], checked: bool) -> ir.Module:
    """C functions that take and return only 64-bit words. An array is two of them."""
    context, module = cpu_target.target_context, ir.Module("entries")
    for entry in entries:
        kinds = _signature(entry).args
        word_count = sum(1 + isinstance(kind, ArrayType) for kind in kinds)
        function = ir.Function(module, ir.FunctionType(WORD, [WORD] * word_count), entry.__name__)
        builder, words = ir.IRBuilder(function.append_basic_block()), iter(function.args)
        status, result = _call(context, builder, entry, [_argument(builder, kind, words) for kind in kinds])
        if checked:
            with cgutils.if_unlikely(builder, status.is_error):
                report(context, builder, f"in {_name(entry)}")
                builder.ret(WORD(FAILED))
        builder.ret(result)
    return module


def _argument(builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if kind == types.int64:
        return next(words)
    address = builder.inttoptr(next(words), cgutils.voidptr_t)
    if isinstance(kind, ArrayType):
        return cgutils.make_anonymous_struct(builder, [address, next(words)])
    return address


class _UnoptimisedLibrary(JITCodeLibrary):
    """Collects a function's LLVM code, and leaves all work on it to `machine_code`."""

    def _optimize_functions(self, ll_module: Any) -> None:
        pass


@cache
def _plain_ints(enum: Any) -> ModuleType:
    constants = ModuleType(enum.__name__)
    vars(constants).update({name: int(member) for name, member in enum.__members__.items()})
    return constants


def _as_constant(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        if value.ndim != 1:
            raise TypeError("a constant array must have one dimension")
        return ConstantArray(value)
    return _plain_ints(value) if isinstance(value, EnumMeta) else value


def _translate(rule: FunctionType, checked: bool) -> Any:
    """A Numba library that holds the rule as LLVM code, under its symbol."""
    if any(instruction.opname == "RAISE_VARARGS" for instruction in dis.get_instructions(rule)):
        raise TypeError("a rule cannot raise or assert")
    for callee in callees(rule):
        _declare(callee)
    scope = {name: _as_constant(value) for name, value in named_globals(rule).items()}
    flags: Any = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.error_model = CHECKED_MODEL if checked else "numpy"
    context, signature = cpu_target.target_context, _signature(rule)
    library: Any = _UnoptimisedLibrary(context.codegen(), rule.__name__)  # type: ignore[no-untyped-call]
    result = compiler.compile_extra(
        cpu_target.typing_context,
        context,
        FunctionType(rule.__code__, scope | {"__name__": rule.__module__}),
        signature.args,
        signature.return_type,
        flags,
        locals={},
        library=library,
    )
    _refuse_lossy_conversions(result.type_annotation, signature.return_type)
    library.get_function(result.fndesc.mangled_name).name = _symbol(rule)
    return library


def _refuse_lossy_conversions(typed: Any, result_type: Any) -> None:
    """Numba would cut a float down to an int, or an int to a bool, wherever the annotations ask for one."""
    for block in typed.blocks.values():
        for statement in block.body:
            for variable, wanted in _conversions(typed, statement, result_type):
                given = types.unliteral(typed.typemap[variable.name])
                if _loses(given, wanted):
                    raise TypeError(f"line {statement.loc.line} gives {given} where {wanted} is wanted")


def _conversions(typed: Any, statement: Any, result_type: Any) -> Iterator[tuple[Any, Any]]:
    """Each variable that the statement passes, stores, returns or indexes with, and the type it must have."""
    node: Any = statement.value if isinstance(statement, numba_ir.Assign) else statement
    operation = node.op if isinstance(node, numba_ir.Expr) else type(node).__name__
    if operation == "cast":
        yield node.value, result_type
    elif operation == "unary" and node.fn.__name__ == "invert":  # Numba's ~True is False, Python's -2
        if typed.typemap[node.value.name] == types.boolean:
            raise TypeError(f"line {statement.loc.line} applies ~ to a bool")
    elif operation in _OPERANDS and typed.calltypes[node] is not None:
        yield from zip(_OPERANDS[operation](node), typed.calltypes[node].args, strict=False)


_OPERANDS: dict[str, Any] = {
    "call": lambda node: node.args,
    "getitem": lambda node: (node.value, node.index),
    "SetItem": lambda node: (node.target, node.index, node.value),
    "SetAttr": lambda node: (node.target, node.value),
}
_WIDTHS = {types.boolean: 0, types.int64: 1, types.float64: 2}


def _loses(given: Any, wanted: Any) -> bool:
    if isinstance(given, types.BaseTuple) and isinstance(wanted, types.BaseTuple):
        return any(map(_loses, map(types.unliteral, given.types), wanted.types))  # type: ignore[attr-defined]
    return given in _WIDTHS and wanted in _WIDTHS and _WIDTHS[given] > _WIDTHS[wanted]
