"""Short fingerprints, by which rows and runs say what they were made from."""

from hashlib import blake2s

import msgspec

# Raise this when a release changes what the rules make of the same inputs: open days then heal.
RULES_VERSION = 2


def digest(*values: object, version: int = RULES_VERSION) -> str:
    return blake2s(msgspec.json.encode([version, *values]), digest_size=8).hexdigest()
