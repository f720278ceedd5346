"""One module for each kind of input, named as the kind is. Each has a `KIND`."""

from importlib import import_module

from shared.imports.kind import FileKind
from shared.imports.request import Kind


def of(kind: Kind) -> FileKind:
    """Loaded when asked for, so that a swipe does not wait for the code of every feature."""
    found: FileKind = import_module(f"{__name__}.{kind}").KIND
    return found
