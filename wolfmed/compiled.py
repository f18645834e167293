"""Queries that every question makes, turned into SQL once and not on each call.

Django takes longer to build such a query than the database takes to answer it. A decorated function
runs once, on stand-ins for its arguments, so it may hand them to the ORM but must not look at them.
A positional tuple is a list for `__in`. No result is kept: every call asks the database.

This leans on Django's compiler, which is not a public interface. Check it when Django is upgraded.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.models import QuerySet, sql
from django.db.models.query import get_related_populators

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Result = TypeVar("Result")
Change = tuple[QuerySet[Any], dict[str, Any]]
Reader = Callable[[Any], Result]
Plan = tuple[str, Sequence[Any], Reader[Result]]

# Each length of a tuple needs SQL of its own, which for a long one would seldom be used again.
_MAX_TUPLE = 32
_SHAPES_KEPT = 64
# Old builds of SQLite take 999 values in a statement.
_MAX_VALUES = 999


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """For instances, with `select_related` but no annotations, or for `values_list` tuples."""
    return _compiling(build, _select, by_the_orm=list)


def compiled_update(build: Callable[Arguments, Change]) -> Callable[Arguments, int]:
    """The function gives the rows and their new values; a call gives how many were changed."""
    return _compiling(build, _update, by_the_orm=lambda change: change[0].update(**change[1]))


def insert_new(
    model: type[models.Model], names: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """As `bulk_create` with `ignore_conflicts`, for rows that give every required field."""
    connection = connections[DEFAULT_DB_ALIAS]
    quoted = connection.ops.quote_name
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    table = f"{quoted(model._meta.db_table)} ({', '.join(quoted(f.column) for f in fields)})"
    places, most_rows = f"({', '.join(['%s'] * len(fields))})", _MAX_VALUES // len(fields)
    for start in range(0, len(rows), most_rows):
        batch = rows[start : start + most_rows]
        listed = ", ".join([places] * len(batch))
        values = [
            field.get_db_prep_save(value, connection)
            for row in batch
            for field, value in zip(fields, row, strict=True)
        ]
        _run(f"INSERT INTO {table} VALUES {listed} ON CONFLICT DO NOTHING", values, _rows_written)


class _Slot(models.Expression):
    def __init__(self, argument: int | str, item: int | None = None) -> None:
        super().__init__(models.Field())
        self.argument, self.item = argument, item

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)

    def value_in(self, arguments: dict[int | str, Any], connection: Any) -> Any:
        value = arguments[self.argument]
        if self.item is not None:
            value = value[self.item]
        field = self.output_field
        if isinstance(value, models.Model):
            if not isinstance(value, field.related_model or field.model):
                raise ValueError(f"A {value._meta.label} cannot stand for {field}.")
            value = value.pk
        return field.get_db_prep_save(value, connection)


def _compiling(
    build: Callable[Arguments, Any],
    plan: Callable[[Any], Plan[Result]],
    by_the_orm: Callable[[Any], Result],
) -> Callable[Arguments, Result]:
    @lru_cache(maxsize=_SHAPES_KEPT)
    def plan_for(*shape: tuple[int | str, int | None]) -> Plan[Result]:
        slots: dict[Any, Any] = {
            name: _Slot(name) if length is None else [_Slot(name, item) for item in range(length)]
            for name, length in shape
        }
        positional = [slots.pop(name) for name, _length in shape if isinstance(name, int)]
        return plan(build(*positional, **slots))

    @wraps(build)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        arguments: dict[Any, Any] = dict(enumerate(args)) | kwargs
        if not all(map(_fits_slots, arguments, arguments.values())):
            return by_the_orm(build(*args, **kwargs))
        shape = ((k, len(v) if isinstance(v, tuple) else None) for k, v in arguments.items())
        statement, parameters, read = plan_for(*shape)
        connection = connections[DEFAULT_DB_ALIAS]
        values = [p.value_in(arguments, connection) if type(p) is _Slot else p for p in parameters]
        return _run(statement, values, read)

    return call


def _fits_slots(name: int | str, value: Any) -> bool:
    """None, an expression and an empty list each change the SQL itself."""
    if isinstance(value, tuple):
        return isinstance(name, int) and 0 < len(value) <= _MAX_TUPLE
    return value is not None and not hasattr(value, "resolve_expression")


def _type_slots(expression: Any, field: Any) -> None:
    """Each value is then converted by its column's field, as the ORM would."""
    for part in expression.flatten():
        if isinstance(part, _Slot):
            part.output_field = field
        elif isinstance(part, sql.Query):
            _type_conditions(part)


def _type_conditions(query: Any) -> None:
    for condition in query.where.leaves():
        _type_slots(condition, condition.lhs.output_field)


def _run(statement: str, values: list[Any], read: Reader[Result]) -> Result:
    with transaction.mark_for_rollback_on_error(), connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)
        return read(cursor)


def _rows_written(cursor: Any) -> int:
    return int(cursor.rowcount)


def _select(rows: QuerySet[Any, Any]) -> Plan[list[Any]]:
    _type_conditions(rows.query)
    compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    statement, parameters = compiler.as_sql()
    converters = compiler.get_converters([column[0] for column in compiler.select])
    make: Callable[[Any], Any] = tuple
    if not rows.query.selected:
        own = [compiler.select[at][0].target.attname for at in compiler.klass_info["select_fields"]]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        make = partial(_instance, rows.model, own, related)

    def read(cursor: Any) -> list[Any]:
        fetched = cursor.fetchall()
        return list(map(make, compiler.apply_converters(fetched, converters)))

    return statement, parameters, read


def _instance(model: type[models.Model], own: list[str], related: list[Any], row: Any) -> Any:
    instance = model.from_db(DEFAULT_DB_ALIAS, own, row[: len(own)])
    for populator in related:
        populator.populate(row, instance)
    return instance


def _update(change: Change) -> Plan[int]:
    rows, values = change
    query: Any = rows.query.chain(sql.UpdateQuery)
    query.add_update_values(values)
    _type_conditions(query)
    for field, _model, value in query.values:
        if isinstance(value, models.Expression):
            _type_slots(value, field)
    statement, parameters = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
    return statement, parameters, _rows_written
