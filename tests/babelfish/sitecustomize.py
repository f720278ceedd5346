"""Put this folder on PYTHONPATH to run the suite against Babelfish for PostgreSQL."""

import sqlalchemy as sa
from sqlalchemy.dialects.mssql.base import MSDialect


def without_comments(self, connection):
    """SQLAlchemy's probe for table comments aborts the transaction there."""
    self.supports_comments = False


def rollback(self, connection):
    """pymssql knows an ended transaction by SQL Server's wording, which Babelfish lacks."""
    if not connection.autocommit_state:
        connection.cursor().execute("IF @@TRANCOUNT > 0 ROLLBACK TRAN; BEGIN TRAN")


def create_engine(url, *, create=sa.create_engine, **options):
    """Its parser takes seconds to warm up on each connection, so the warmest is kept in use."""
    if "pool_recycle" in options:
        options |= {"pool_recycle": -1, "pool_use_lifo": True}
    return create(url, **options)


sa.create_engine = create_engine
MSDialect._setup_supports_comments = without_comments
MSDialect.do_rollback = rollback
