"""Reads rows so that a damaged one fails alone, and not the query that meets it.

SQLite keeps whatever bytes it finds in any column, and its driver gives up at invalid UTF-8.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import JSON, Column, ColumnElement, LargeBinary, Text, case, cast, func, type_coerce
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.types import NullType


def unchecked(sql: AsyncConnection, columns: Iterable[Column[Any]]) -> list[ColumnElement[Any]]:
    """What to select in place of these columns. Pass each row to `checked`."""
    if sql.dialect.name != "sqlite":
        return [cast(c, Text) if isinstance(c.type, JSON) else c for c in columns]
    return [
        type_coerce(case((func.typeof(c) == "text", cast(c, LargeBinary)), else_=c), NullType())
        for c in columns
    ]


def checked(columns: Iterable[Column[Any]], row: Sequence[Any]) -> dict[str, Any]:
    """Values by column name. Raises ValueError, which names a column and quotes nothing."""
    return {c.name: value_of(c, stored) for c, stored in zip(columns, row, strict=True)}


def value_of(column: Column[Any], stored: Any) -> Any:
    if stored is None and column.nullable:
        return None
    is_json = isinstance(column.type, JSON)
    kind = str if is_json else column.type.python_type
    try:
        if kind is str and isinstance(stored, bytes):
            stored = stored.decode()
        elif kind is bool and stored in (0, 1):
            stored = bool(stored)
        finite = not isinstance(stored, float) or math.isfinite(stored)
        if finite and isinstance(stored, kind):
            return from_json(stored) if is_json else stored
    except ValueError:
        pass
    raise ValueError(f"its {column.name} cannot be read")
