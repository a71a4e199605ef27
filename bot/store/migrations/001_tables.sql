-- A table's record is JSON (bot/records/table.py). The other columns repeat what is searched for.
CREATE TABLE tables (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons carry it
    game       TEXT NOT NULL,
    guild_id   INTEGER,
    channel_id INTEGER NOT NULL,
    place_id   INTEGER NOT NULL,
    is_open    INTEGER NOT NULL,
    due_at     INTEGER,  -- when the scheduler next owes it something
    record     TEXT NOT NULL
) STRICT;
CREATE INDEX tables_by_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_by_guild ON tables (guild_id, is_open);
CREATE INDEX tables_by_channel ON tables (channel_id, is_open);
CREATE INDEX tables_by_place ON tables (place_id, is_open);

-- Everyone whom a table's record names: players, leavers and invited people.
CREATE TABLE members (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    seated   INTEGER NOT NULL,  -- holds a seat, and the table is open
    PRIMARY KEY (table_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id, seated);

CREATE TABLE openings (
    table_id      INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    rules_version INTEGER NOT NULL,
    state         TEXT NOT NULL
) STRICT;

CREATE TABLE snapshots (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    state    TEXT NOT NULL
) STRICT;

CREATE TABLE log (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     INTEGER,
    mover    TEXT NOT NULL,
    moves    TEXT NOT NULL,
    events   TEXT NOT NULL,
    reveals  INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE results (
    table_id      INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    seat          INTEGER NOT NULL,
    place         INTEGER NOT NULL,
    won           INTEGER NOT NULL,
    score         INTEGER,
    rating_before INTEGER,
    rating_after  INTEGER,
    name          TEXT NOT NULL,
    team          INTEGER NOT NULL,
    -- These four repeat the table's record, so that statistics need not read it.
    guild_id      INTEGER,
    game          TEXT NOT NULL,
    options       TEXT NOT NULL,
    ended_at      INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id, guild_id, ended_at);
CREATE INDEX results_by_game ON results (guild_id, game, user_id, won);

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_user ON ratings (user_id);

CREATE TABLE people (
    user_id INTEGER PRIMARY KEY,
    record  TEXT NOT NULL
) STRICT;

CREATE TABLE servers (
    guild_id  INTEGER PRIMARY KEY,
    delete_at INTEGER,  -- set while the bot is not in the server
    record    TEXT NOT NULL
) STRICT;
CREATE INDEX servers_by_deletion ON servers (delete_at) WHERE delete_at IS NOT NULL;

-- Times when the bot was not there. No clock runs in them.
CREATE TABLE outages (
    began INTEGER NOT NULL,
    ended INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE notes (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
