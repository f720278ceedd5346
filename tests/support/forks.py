"""Commands in processes of their own, forked from one that has imported Daykeeper already."""

import multiprocessing
import os
import sys

from shared import cli

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [
        __name__,
        "shared.cli.attendance",
        "shared.cli.imports",
        "shared.cli.operations",
        "shared.attendance.nudges",
        "shared.follow_ups.writer",
        "shared.mail.sender",
        "shared.swipe_out.reminders",
        "sqlalchemy.dialects.sqlite",
    ]
)


class Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, words):
        ours, theirs = _forks.Pipe(duplex=False)
        self._process = _forks.Process(target=_run, args=(words, dict(os.environ), theirs))
        self._process.start()
        self.stdout, self.kill = os.fdopen(os.dup(ours.fileno())), self._process.kill
        for end in (ours, theirs):
            end.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def communicate(self, timeout=None):
        self._process.join(timeout)
        assert self.returncode is not None, "It is still running."
        with self.stdout:
            return self.stdout.read(), None


def _run(words, environ, output):
    os.environ.clear()
    os.environ.update(environ)
    sys.stdout = sys.stderr = os.fdopen(os.dup(output.fileno()), "w", buffering=1)
    sys.argv = ["daykeeper", *words]
    cli.main()
