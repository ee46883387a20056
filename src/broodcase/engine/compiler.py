"""Turns the rules into one piece of machine code.

Numba compiles each function alone, with the signature that its annotations give, and sees the others only
as external symbols. LLVM then links and optimises the whole once. Left to itself, Numba would optimise
every callee again inside each of its callers, which takes several times as long.
"""

import operator
from collections.abc import Iterable
from enum import EnumMeta
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, get_args, get_origin, get_type_hints

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing import templates
from numba.extending import models, register_model

from broodcase.engine.structs import Pointer, Stored, dtype_of, layout, stored_as

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)


class _PointerType(types.Type):
    def __init__(self, to: Stored) -> None:
        self.to = to
        super().__init__(f"{_name_of(to)}_ptr")


register_model(_PointerType)(models.OpaqueModel)


def _name_of(stored: Stored) -> str:
    if isinstance(stored, Pointer):
        return f"{_name_of(stored.to)}_ptr"
    return stored.name if isinstance(stored, np.dtype) else stored.__name__


def _type_of(stored: Stored) -> Any:
    """What a value is once it is read. Every integer widens to 64 bits, so the rules meet one kind of int."""
    if isinstance(stored, np.dtype):
        return {"b": types.boolean, "f": types.float64}.get(stored.kind, types.int64)
    return _PointerType(stored.to if isinstance(stored, Pointer) else stored)


class _Place:
    """A field or an element, some bytes past a pointer. Places with different names never overlap."""

    def __init__(self, context: Any, builder: Any, base: Any, offset: Any, stored: Stored, name: str) -> None:
        self.context, self.builder, self.stored = context, builder, stored
        self.address = builder.gep(base, [offset], inbounds=True)
        self.held = numba.from_dtype(stored) if isinstance(stored, np.dtype) else _type_of(stored)
        self.typed = builder.bitcast(self.address, context.get_data_type(self.held).as_pointer())
        describe = builder.module.add_metadata
        node = describe([name, describe(["engine"]), _WORD(0)])
        self.alias_tag = describe([node, node, _WORD(0)])

    def read(self) -> Any:
        if isinstance(self.stored, type):
            return self.address
        value = self.builder.load(self.typed)
        value.set_metadata("tbaa", self.alias_tag)
        value = self.context.data_model_manager[self.held].from_data(self.builder, value)
        return self.context.cast(self.builder, value, self.held, _type_of(self.stored))

    def write(self, value: Any, given: Any) -> None:
        value = self.context.cast(self.builder, value, given, self.held)
        value = self.context.data_model_manager[self.held].as_data(self.builder, value)
        self.builder.store(value, self.typed).set_metadata("tbaa", self.alias_tag)


def _field(context: Any, builder: Any, owner: _PointerType, base: Any, name: str) -> _Place:
    field = layout(owner.to).fields[name]
    return _Place(context, builder, base, _WORD(field.offset), field.stored, f"{owner}.{name}")


def _element(context: Any, builder: Any, signature: Any, values: Any) -> _Place:
    stored = signature.args[0].to
    offset = builder.mul(values[1], _WORD(dtype_of(stored).itemsize))
    return _Place(context, builder, values[0], offset, stored, _name_of(stored))


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = _PointerType

    def generic_resolve(self, owner: _PointerType, name: str) -> Any:  # type: ignore[override]
        field = layout(owner.to).fields[name]
        return _PointerType(field.stored) if field.inline_array else _type_of(field.stored)


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
class _Elements(templates.AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        if not isinstance(array := arguments[0], _PointerType):
            return None
        if len(arguments) == 2:
            return _type_of(array.to)(array, types.int64)
        return types.none(array, types.int64, _type_of(array.to))


def _get_field(context: Any, builder: Any, owner: _PointerType, base: Any, name: str) -> Any:
    place = _field(context, builder, owner, base, name)
    return place.address if layout(owner.to).fields[name].inline_array else place.read()


imputils.lower_getattr_generic(_PointerType)(_get_field)
imputils.lower_setattr_generic(_PointerType)(
    lambda c, b, s, values, name: _field(c, b, s.args[0], values[0], name).write(values[1], s.args[1])
)
imputils.lower_builtin(operator.getitem, _PointerType, types.int64)(lambda *call: _element(*call).read())
imputils.lower_builtin(operator.setitem, _PointerType, types.int64, types.Any)(
    lambda c, b, s, values: _element(c, b, s, values).write(values[2], s.args[2])
)
imputils.lower_builtin(operator.is_, _PointerType, _PointerType)(
    lambda c, builder, s, values: builder.icmp_unsigned("==", *values)
)


def _annotated(hint: Any) -> Any:
    if hint is type(None):
        return types.void
    if get_origin(hint) is tuple:
        return types.UniTuple(types.int64, len(get_args(hint)))
    return _type_of(stored_as(hint))


def _signature(function: FunctionType) -> Any:
    hints = get_type_hints(function)
    result = _annotated(hints.pop("return"))
    return result(*map(_annotated, hints.values()))


def _symbol(function: FunctionType) -> str:
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"


@cache
def _plain_ints(enum: Any) -> ModuleType:
    constants = ModuleType(enum.__name__)
    vars(constants).update({member.name: int(member) for member in enum})
    return constants


def _callees(function: FunctionType) -> list[FunctionType]:
    named = map(function.__globals__.get, function.__code__.co_names)
    return [value for value in named if isinstance(value, FunctionType)]


@cache
def _declare(function: FunctionType) -> None:
    """Let compiled code call the function by its symbol."""
    signature = _signature(function)

    def call(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind = ir.FunctionType(context.get_value_type(signature.return_type), [v.type for v in values])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, _symbol(function)), values)

    templates.infer_global(function)(templates.make_concrete_template("Rule", function, [signature]))
    imputils.lower_builtin(function, *signature.args)(call)
    llvm.add_symbol(_symbol(function), 1)  # Numba insists on an address, though its own copy never runs


def _translate(function: FunctionType) -> str:
    """The function as LLVM assembly."""
    for callee in _callees(function):
        _declare(callee)
    scope = {n: _plain_ints(v) if isinstance(v, EnumMeta) else v for n, v in function.__globals__.items()}
    compiled = numba.cfunc(_signature(function), error_model="numpy", _nrt=False)(  # type: ignore[call-arg]
        FunctionType(function.__code__, scope)
    )
    module = llvm.parse_assembly(compiled.inspect_llvm().replace("noinline", "alwaysinline"))  # its C wrapper
    for defined in (*module.functions, *module.global_variables):
        if defined.name == compiled.native_name:
            defined.name = _symbol(function)
        elif not defined.is_declaration:
            defined.linkage = "internal"
    return str(module)


def machine_code(entries: Iterable[FunctionType], machine: llvm.TargetMachine) -> bytes:
    """An object file that exports the entry points under their own names."""
    exported = {_symbol(entry): entry.__name__ for entry in entries}
    functions = list(entries)
    for function in functions:
        functions += [callee for callee in _callees(function) if callee not in functions]
    program = llvm.parse_assembly(_translate(functions[0]))
    for function in functions[1:]:
        program.link_in(llvm.parse_assembly(_translate(function)))
    for defined in program.functions:
        if defined.name in exported:
            defined.name = exported[defined.name]
        elif not defined.is_declaration:
            defined.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(program, passes)
    return bytes(machine.emit_object(program))
