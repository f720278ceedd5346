"""Alembic's entrance. `shared.db.schema` hands it the connection."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    transactional_ddl=True,
    transaction_per_migration=True,
    on_version_apply=context.config.attributes["after_each"],
)
with context.begin_transaction():
    context.run_migrations()
