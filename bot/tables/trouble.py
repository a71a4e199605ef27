"""Why a message cannot be shown. The store holds a cause and its details, as in "refused 50035"."""

DELETED, LOCKED, PRIVATE, REFUSED, LACKING = "deleted", "locked", "private", "refused", "lacking"
