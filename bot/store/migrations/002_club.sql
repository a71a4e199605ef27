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
