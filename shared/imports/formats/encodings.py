"""The encoding of a text file: UTF-8, UTF-16 or Windows-1252, unless the user names another."""

from shared.errors import BadField
from shared.imports.request import Upload

_SAMPLE_BYTES = 1 << 18


def encoding_of(upload: Upload, given: str | None) -> str:
    if given:
        try:
            b" ".decode(given, "replace")
        except LookupError:
            raise BadField("encoding", f"{given!r} is not one, as cp1251 or utf-8 is.") from None
        return given
    from charset_normalizer import from_bytes

    sample = upload.head(_SAMPLE_BYTES)
    if upload.size > _SAMPLE_BYTES:  # The sample must not end in half a character.
        sample = sample.rstrip(bytes(range(128, 256)))
        sample += b"\0" * (len(sample) % 2)
    best = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    return "utf_8_sig" if best is None or best.encoding == "utf_8" else best.encoding
