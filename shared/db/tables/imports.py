"""What imports remember."""

from shared.db.tables.columns import Id, Sentence, optional, required, serial, table
from shared.db.types import LongText, Name, Serial

# The options for files with one header. The newest whose entry is not undone holds.
mappings = table(
    "import_mappings",
    serial(),
    required("kind", Id),
    required("digest", Name(32)),
    required("header", Sentence),
    required("choices", LongText),
    optional("taught_by", Serial),  # an entry of the history
)
