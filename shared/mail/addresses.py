"""What counts as one mail address."""

import re

_LONGEST = 254
_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]+@[a-z0-9-]+(\.[a-z0-9-]+)+", re.ASCII | re.I)


def is_valid(address: str) -> bool:
    return len(address) <= _LONGEST and _ADDRESS.fullmatch(address) is not None


def split(addresses: str | None) -> list[str]:
    return re.findall(r"[^\s,;]+", addresses or "")
