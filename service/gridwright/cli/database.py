"""The database, for commands that need nothing else of the service."""

from typing import TYPE_CHECKING

from gridwright.loading import loading

if TYPE_CHECKING:
    from gridwright.store.database import Database


def migrated_database() -> "Database":
    with loading():
        from gridwright.settings import Settings
        from gridwright.store.database import Database
        from gridwright.store.schema import migrate

        database = Database(Settings())
        migrate(database)
    return database
