"""Records as JSON, by field name. Renaming a field of a stored record changes the file format.

A field that the JSON lacks takes its default, so adding one needs no upgrade step.
"""

import json
from dataclasses import fields, is_dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from gradeapp.engine.numbers import number_text

T = TypeVar("T")


def dump_number(number: Decimal | None) -> str | None:
    return None if number is None else number_text(number)


def finite_number(text: str) -> Decimal:
    number = Decimal(text)
    if not number.is_finite():
        raise ValueError(text)
    return number


def load_number(text: str | None) -> Decimal | None:
    return None if text is None else finite_number(text)


def dump(record: object) -> str:
    return json.dumps(_plain(record), ensure_ascii=False)


def load(kind: type[T], text: str) -> T:
    """Raises a ValueError, TypeError or LookupError for JSON that is not such a record."""
    return cast(T, _typed(kind, json.loads(text)))


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return number_text(value)
    if isinstance(value, Fraction):
        return str(value)
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_fields"):
        return {name: _plain(getattr(value, name)) for name in value._fields}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value


@cache
def _field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _typed(kind: Any, data: Any) -> Any:
    if isinstance(kind, UnionType):
        (inner,) = set(get_args(kind)) - {NoneType}
        return None if data is None else _typed(inner, data)
    if get_origin(kind) is tuple:
        return _typed_tuple(get_args(kind), data)
    if kind is Decimal:
        return finite_number(data)
    if kind is Fraction or issubclass(kind, Enum):
        return kind(data)
    if kind in (str, int, bool):
        if not isinstance(data, kind):
            raise TypeError(kind)
        return data
    types = _field_types(kind)
    return kind(**{name: _typed(types[name], value) for name, value in data.items()})


def _typed_tuple(kinds: tuple[Any, ...], data: list[Any]) -> tuple[Any, ...]:
    if kinds[-1] is Ellipsis:
        return tuple(_typed(kinds[0], item) for item in data)
    return tuple(_typed(kind, item) for kind, item in zip(kinds, data, strict=True))
