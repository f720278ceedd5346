"""The options that imports remember for a header."""

from shared.db.migrations.columns import (
    Id,
    LongText,
    Name,
    Sentence,
    Serial,
    optional,
    required,
    serial,
)
from shared.db.migrations.tables import create_table

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    create_table(
        "import_mappings",
        serial(),
        required("kind", Id),
        required("digest", Name(32)),
        required("header", Sentence),
        required("choices", LongText),
        optional("taught_by", Serial),
    )
