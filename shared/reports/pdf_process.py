"""Runs the PDF layout in its own process, which can be stopped as a thread cannot."""

import os
import subprocess
import sys

import msgspec

from shared.errors import TooLarge
from shared.reports.month import Report


def render_pdf(report: Report, seconds: float) -> bytes:
    # The Functions worker finds packages through sys.path, which a child does not inherit.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "shared.reports.pdf"],
            input=msgspec.json.encode(report),
            capture_output=True,
            env=environment,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:  # `run` has killed it and waited for it.
        raise TooLarge(
            f"This report, of {len(report.people):,} people, is too large to lay out as a PDF in "
            f"{seconds:g} s. Ask for one location at a time, or for HTML or xlsx."
        ) from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"The PDF layout failed with exit code {done.returncode}. {cause}")
    return done.stdout
