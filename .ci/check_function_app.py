"""Lays the app out as it would ship, and has Microsoft's worker library index it.

Run it with a Python 3.13 that has only uv and that library, and give it a folder to make.
"""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import package

MUST_NOT_SHIP = ("local.settings.json", "gmail-key.json", "shared-key.json", ".env", "tests/a.py")
SHIPPED_ENDINGS = {".py", ".html", ".css", ".js", ".ttf", ".txt"}
TRIGGERS = {"swipe_out", "gap_fill", "follow_ups", "backfill_chunk", "backfill_poison"}


def ships(path: str) -> bool:
    """As Core Tools reads .funcignore: each line is a prefix, and any `!` line wins."""
    lines = (package.ROOT / ".funcignore").read_text().splitlines()
    matching = [
        line
        for line in lines
        if line
        and not line.startswith("#")
        and re.match(re.escape(line.lstrip("!/")).replace(r"\*", "[^/]+") + r"\b", path)
    ]
    return not matching or any(line.startswith("!") for line in matching)


def check_what_ships(app: Path) -> None:
    for path in (each for each in app.rglob("*") if each.is_file()):
        if path.suffix not in SHIPPED_ENDINGS and path.name != "host.json":
            sys.exit(f"{path} would ship, and does not look like part of the app.")
    if leaks := [path for path in MUST_NOT_SHIP if ships(path)]:
        sys.exit(f".funcignore would ship {leaks}.")


def check_azures_wheels(app: Path) -> None:
    package.lay_out(app)
    package.add_wheels(app)
    built_for = {path.name.split(".")[-2] for path in app.rglob("*.cpython-*.so")}
    if built_for != {f"cpython-{package.PYTHON.replace('.', '')}-x86_64-linux-gnu"}:
        sys.exit(f"The package has wheels for {built_for}.")


def index(app: Path) -> list[str]:
    from azure_functions_runtime.bindings.meta import load_binding_registry
    from azure_functions_runtime.functions import Registry
    from azure_functions_runtime.loader import index_function_app

    os.chdir(app)
    load_binding_registry()
    registry = Registry()
    functions = index_function_app(str(app / "function_app.py"))
    # The host's gRPC messages come with Core Tools. Validation needs only their three directions.
    protos = SimpleNamespace(BindingInfo=SimpleNamespace(**{"in": 0, "out": 1, "inout": 2}))
    return [registry.add_indexed_function(function, protos).name for function in functions]


def main(app: Path) -> None:
    check_azures_wheels(app)
    package.lay_out(app)
    check_what_ships(app)
    package.add_wheels(app, platform.machine())
    sys.path[:1] = paths = [str(app), str(app / package.PACKAGES)]
    # Modules that are imported only when needed must find their packages too.
    walk = (
        "import importlib, pkgutil, shared\n"
        "for m in pkgutil.walk_packages(shared.__path__, 'shared.'):\n"
        "    m.name.endswith(('__main__', '.env')) or importlib.import_module(m.name)"
    )
    only_shipped = {"PYTHONPATH": os.pathsep.join(paths)}
    subprocess.run([sys.executable, "-S", "-c", walk], cwd=app, env=only_shipped, check=True)
    names = index(app)
    print(f"Indexed {len(names)} functions: {', '.join(names)}")

    from shared.web.routes import KEYED, PAGES

    if missing := {*TRIGGERS, *KEYED, *PAGES} - set(names):
        sys.exit(f"The worker did not find {missing}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
