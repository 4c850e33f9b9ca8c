"""Column types that behave alike on SQLite and PostgreSQL."""

from sqlalchemy import Dialect, TypeDecorator, types


class Text(TypeDecorator[str]):
    """It sorts by its bytes, and takes any text, though PostgreSQL cannot store a NUL."""

    impl = types.Text
    cache_ok = True

    @property
    def python_type(self) -> type[str]:
        return str

    def load_dialect_impl(self, dialect: Dialect) -> types.TypeEngine[str]:
        return types.Text(collation="C" if dialect.name == "postgresql" else None)

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")
