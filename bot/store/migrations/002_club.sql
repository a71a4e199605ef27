-- Set while a computer is to move. Thinking has its own line, so it is no part of due_at.
ALTER TABLE tables ADD COLUMN thinks INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_thinking ON tables (thinks) WHERE thinks = 1;


-- Set for those who take their reminders as one DM a day.
ALTER TABLE people ADD COLUMN digest_at INTEGER;
CREATE INDEX people_by_digest ON people (digest_at) WHERE digest_at IS NOT NULL;

-- Who wants to be told of a server's new tables.
CREATE TABLE watchers (
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX watchers_by_user ON watchers (user_id);

-- An event's record is JSON (bot/records/event.py), as a table's is.
CREATE TABLE events (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    is_open    INTEGER NOT NULL,
    due_at     INTEGER,
    record     TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_due ON events (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX events_by_guild ON events (guild_id, is_open);

-- Everyone whom an event's record names, its organiser included.
CREATE TABLE entrants (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (event_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user_id);

CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    record   TEXT NOT NULL,
    PRIMARY KEY (table_id, user_id)
) STRICT, WITHOUT ROWID;

-- What the operator has asked for on the command line, and the bot has yet to do.
CREATE TABLE orders (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    what    TEXT NOT NULL,
    subject INTEGER NOT NULL
) STRICT;

CREATE TABLE blocks (
    id   INTEGER PRIMARY KEY,
    kind TEXT NOT NULL  -- "person" or "server"
) STRICT;
