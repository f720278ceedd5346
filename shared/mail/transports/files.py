"""Local mail: one `.eml` file each."""

import os
import tempfile
from pathlib import Path

from shared.mail.quota import Quota
from shared.mail.transports.contract import Outage, Outgoing


class Files:
    quota: Quota | None = None

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def send(self, mail: Outgoing) -> str:
        path = self._folder / f"{mail.name}.eml"
        partial = path.with_suffix(".part")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.write(mail.message)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        except OSError as error:
            raise self._outage(error) from None
        return path.name

    def check(self) -> str:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise self._outage(error) from None
        return f"Mail is written to {self._folder}."

    def close(self) -> None:
        pass

    def _outage(self, error: OSError) -> Outage:
        cause = f"{self._folder} cannot be written: {error.strerror}."
        return Outage(cause, "Set DAYKEEPER_HOME to a folder that can.")
