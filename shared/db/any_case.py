"""Comparing text without case, in the form that each engine's index can serve."""

from typing import Any

from sqlalchemy import Unicode
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class any_case(FunctionElement[str]):
    type = Unicode()
    inherit_cache = True


@compiles(any_case)
def _any_case(element: any_case, compiler: SQLCompiler, **options: Any) -> str:
    text = compiler.process(element.clauses, **options)
    return text if compiler.dialect.name == "mssql" else f"lower({text})"
