"""Teaches Numba the structs and arrays of structs.py: their types, and the code that reads and writes them.

The checked build is the same code with a test before each step that could corrupt memory or lose a value.
A test that fails calls `REPORT_SYMBOL` with a message and two numbers, and returns Numba's error status.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import callconv, cgutils, imputils
from numba.core.typing import templates
from numba.extending import models, register_model, typeof_impl

from broodcase.engine.kernel import REPORT_SYMBOL
from broodcase.engine.structs import Pointer, Span, Stored, clear, copy_into, dtype_of, layout

BYTE, WORD = ir.IntType(8), ir.IntType(64)
CHECKED_MODEL = "broodcase.checked"  # the name of the checked build among Numba's error models
_ZERO = WORD(0)
_Registrar = Callable[..., Callable[[Any], Any]]  # Numba's decorators have no annotations
_implements: _Registrar = imputils.lower_builtin
_implements_getattr: _Registrar = imputils.lower_getattr_generic
_implements_setattr: _Registrar = imputils.lower_setattr_generic
_implements_constant: _Registrar = imputils.lower_constant


class StructType(types.Type):
    """A pointer to a struct."""

    def __init__(self, struct: type) -> None:
        self.struct = struct
        super().__init__(struct.__name__)

    @property
    def key(self) -> Any:
        return self.struct


class ArrayType(types.Type):
    """The address and the length of an array."""

    def __init__(self, element: Stored) -> None:
        self.element = element
        super().__init__(f"array_of_{_name_of(element)}")

    @property
    def key(self) -> Any:
        return self.name, self.element


register_model(StructType)(models.OpaqueModel)


@register_model(ArrayType)
class _ArrayModel(models.StructModel):
    def __init__(self, manager: Any, array: ArrayType) -> None:
        members = [("address", types.voidptr), ("length", types.int64)]
        super().__init__(manager, array, members)  # type: ignore[no-untyped-call]


def _name_of(stored: Stored) -> str:
    if isinstance(stored, Pointer):
        return f"pointer_to_{stored.to.__name__}"
    if isinstance(stored, Span):
        return f"array_of_{_name_of(stored.element)}"
    return stored.name if isinstance(stored, np.dtype) else stored.__name__


def type_of(stored: Stored) -> Any:
    """What a value is once it is read. Every integer widens to 64 bits, so the rules meet one kind of int."""
    if isinstance(stored, np.dtype):
        return {"b": types.boolean, "f": types.float64}.get(stored.kind, types.int64)
    if isinstance(stored, Span):
        return ArrayType(stored.element)
    return StructType(stored.to if isinstance(stored, Pointer) else stored)


class _CheckedModel(callconv.ErrorModel):
    def fp_zero_division(self, builder: Any, exc_args: Any = None, loc: Any = None) -> bool:
        fail(self.call_conv.context, builder, "division by zero")
        return True

    raise_on_fp_zero_division = True


callconv.error_models[CHECKED_MODEL] = _CheckedModel


def is_checked(context: Any) -> bool:
    return isinstance(context.error_model, _CheckedModel)


def report(context: Any, builder: Any, message: str, first: Any = _ZERO, second: Any = _ZERO) -> None:
    """Hand Python a message, whose `{}` stand for the two numbers."""
    kind = ir.FunctionType(ir.VoidType(), [BYTE.as_pointer(), WORD, WORD])
    text = context.insert_const_string(builder.module, message)
    builder.call(cgutils.get_or_insert_function(builder.module, kind, REPORT_SYMBOL), [text, first, second])


def fail(context: Any, builder: Any, message: str, *numbers: Any) -> None:
    """Report the message, and leave the rule with an error status."""
    report(context, builder, message, *numbers)
    builder.ret(callconv.RETCODE_EXC)


def _array(builder: Any, address: Any, length: int) -> Any:
    return cgutils.make_anonymous_struct(builder, [address, WORD(length)])


class _Slot:
    """A field or an element, some bytes past an address. Slots with different names never overlap."""

    def __init__(self, context: Any, builder: Any, base: Any, offset: Any, stored: Stored, name: str) -> None:
        self.context, self.builder, self.stored, self.name = context, builder, stored, name
        self.address = builder.gep(base, [offset], inbounds=True)
        self.held = numba.from_dtype(stored) if isinstance(stored, np.dtype) else type_of(stored)
        self.typed = builder.bitcast(self.address, context.get_data_type(self.held).as_pointer())
        describe = builder.module.add_metadata
        node = describe([name, describe(["engine"]), _ZERO])
        self.alias_tag = describe([node, node, _ZERO])

    def read(self) -> Any:
        if isinstance(self.stored, type):
            return self.address
        context, builder = self.context, self.builder
        if isinstance(self.stored, Span):
            halves = (cgutils.gep_inbounds(builder, self.typed, 0, half) for half in range(2))
            return cgutils.make_anonymous_struct(builder, [self._load(half) for half in halves])
        value = context.data_model_manager[self.held].from_data(builder, self._load(self.typed))
        if isinstance(self.stored, Pointer) and is_checked(context):
            with cgutils.if_unlikely(builder, cgutils.is_null(builder, value)):
                fail(context, builder, f"{self.name} was never set")
        return context.cast(builder, value, self.held, type_of(self.stored))

    def _load(self, address: Any) -> Any:
        value = self.builder.load(address)
        value.set_metadata("tbaa", self.alias_tag)
        return value

    def write(self, value: Any, given: Any) -> None:
        context, builder = self.context, self.builder
        if isinstance(self.stored, type):
            raise TypeError(f"{self.name} cannot be assigned to: use copy_into")
        wide = context.cast(builder, value, given, type_of(self.stored))
        value = context.cast(builder, wide, type_of(self.stored), self.held)
        if is_checked(context) and isinstance(self.held, types.Integer):
            kept = context.cast(builder, value, self.held, types.int64)
            with cgutils.if_unlikely(builder, builder.icmp_signed("!=", kept, wide)):
                fail(context, builder, f"{{}} does not fit in {self.name}", wide)
        value = context.data_model_manager[self.held].as_data(builder, value)
        builder.store(value, self.typed).set_metadata("tbaa", self.alias_tag)


def _field(context: Any, builder: Any, owner: StructType, base: Any, name: str) -> _Slot:
    field = layout(owner.struct).fields[name]
    return _Slot(context, builder, base, WORD(field.offset), field.stored, f"{owner}.{name}")


def _element(context: Any, builder: Any, signature: Any, values: Any) -> _Slot:
    stored, index = signature.args[0].element, values[1]
    address, length = (builder.extract_value(values[0], half) for half in range(2))
    if is_checked(context):
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
            fail(
                context, builder, f"index {{}} is outside an array of {{}} {_name_of(stored)}", index, length
            )
    offset = builder.mul(index, WORD(dtype_of(stored).itemsize))
    return _Slot(context, builder, address, offset, stored, f"an element of type {_name_of(stored)}")


@templates.infer_getattr
class _FieldTyping(templates.AttributeTemplate):
    key = StructType

    def generic_resolve(self, owner: StructType, name: str) -> Any:  # type: ignore[override]
        field = layout(owner.struct).fields.get(name)
        return field and (ArrayType(field.stored) if field.length else type_of(field.stored))


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
class _ElementTyping(templates.AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        if not isinstance(array := arguments[0], ArrayType):
            return None
        if len(arguments) == 2:
            return type_of(array.element)(array, types.int64)
        return types.none(array, types.int64, type_of(array.element))


@templates.infer_global(len)
class _LengthTyping(templates.AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return types.int64(*arguments) if isinstance(arguments[0], ArrayType) else None


@templates.infer_global(clear)
@templates.infer_global(copy_into)
class _WholeStructTyping(templates.AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        is_one_struct = isinstance(arguments[0], StructType) and len(set(arguments)) == 1
        return types.none(*arguments) if is_one_struct else None


@_implements_getattr(StructType)
def _get_field(context: Any, builder: Any, owner: StructType, base: Any, name: str) -> Any:
    slot, length = _field(context, builder, owner, base, name), layout(owner.struct).fields[name].length
    return _array(builder, slot.address, length) if length else slot.read()


@_implements_setattr(StructType)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    if isinstance(signature.args[1], ArrayType):
        raise TypeError(f"the array {name} cannot be assigned to: set its elements")
    _field(context, builder, signature.args[0], values[0], name).write(values[1], signature.args[1])


@_implements(operator.getitem, ArrayType, types.int64)
def _get_element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _element(context, builder, signature, values).read()


@_implements(operator.setitem, ArrayType, types.int64, types.Any)
def _set_element(context: Any, builder: Any, signature: Any, values: Any) -> None:
    _element(context, builder, signature, values).write(values[2], signature.args[2])


@_implements(len, ArrayType)
def _length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@_implements(operator.is_, StructType, StructType)
def _is_same(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.icmp_unsigned("==", *values)


def _size_of(struct: StructType) -> Any:
    return WORD(layout(struct.struct).dtype.itemsize)


@_implements(clear, StructType)
def _clear(context: Any, builder: Any, signature: Any, values: Any) -> None:
    cgutils.memset(builder, values[0], _size_of(signature.args[0]), 0)


@_implements(copy_into, StructType, StructType)
def _copy_into(context: Any, builder: Any, signature: Any, values: Any) -> None:
    cgutils.raw_memmove(builder, values[0], values[1], _size_of(signature.args[0]), 1)


@dataclass(frozen=True, eq=False)
class ConstantArray:
    """Stands in for a module's NumPy array, so that it is indexed and checked like any other array."""

    values: np.ndarray[Any, Any]


@typeof_impl.register(ConstantArray)
def _type_of_constant(constant: ConstantArray, _: Any) -> ArrayType:
    return ArrayType(constant.values.dtype)


@_implements_constant(ArrayType)
def _constant_array(context: Any, builder: Any, array: ArrayType, constant: ConstantArray) -> Any:
    data = cgutils.global_constant(builder, ".array", cgutils.make_bytearray(constant.values.tobytes()))
    data.align = constant.values.itemsize
    return _array(builder, builder.bitcast(data, BYTE.as_pointer()), constant.values.size)
