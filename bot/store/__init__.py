"""SQLite, the only truth. `Store` lends the connection; the other modules hold the queries."""

from bot.store.database import Store, StoreError, backup

__all__ = ["Store", "StoreError", "backup"]
