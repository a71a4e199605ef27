-- So that finding a person's open tables does not read their finished ones.
ALTER TABLE members ADD COLUMN is_open INTEGER NOT NULL DEFAULT 0;
UPDATE members SET is_open = 1 WHERE table_id IN (SELECT id FROM tables WHERE is_open = 1);
CREATE INDEX members_at_open_tables ON members (user_id) WHERE is_open = 1;

CREATE INDEX results_by_user_and_game ON results (user_id, game);

-- Set when an event finishes, so that statistics need not read its record.
ALTER TABLE entrants ADD COLUMN took_part INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN title TEXT;  -- "champion" or "night"

-- The scheduler then stores the final standings of the events that are already over.
UPDATE events SET due_at = 0 WHERE is_open = 0;

-- A board can now tell several pieces of news.
UPDATE tables SET record = json_set(record, '$.recent_news', json_array(json_extract(record, '$.news')))
WHERE is_open = 1 AND iif(json_valid(record), json_type(record, '$.news'), NULL) = 'object';

-- Format 1 did not store how a seat was lost, but that follows from what it did store.
UPDATE tables SET record = json_set(record, '$.leavers', (
    SELECT json_group_array(json_set(gone.value, '$.how', coalesce(
        json_extract(gone.value, '$.how'),
        CASE
            WHEN NOT ifnull(json_extract(gone.value, '$.barred'), 0)
                THEN iif(json_extract(gone.value, '$.voted_out'), 'replaced', 'left')
            WHEN json_extract(record, '$.players[' || json_extract(gone.value, '$.seat') || '].conceded')
                AND NOT EXISTS (
                    SELECT 1 FROM json_each(record, '$.leavers') later WHERE later.key > gone.key
                    AND json_extract(later.value, '$.seat') = json_extract(gone.value, '$.seat')
                ) THEN 'resigned'
            ELSE 'freed'
        END
    ))) FROM json_each(record, '$.leavers') gone
)) WHERE iif(json_valid(record), json_array_length(record, '$.leavers'), 0);

-- What a person typed, while it waits for their answer to a question.
CREATE TABLE questions (
    user_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (user_id, id)
);

-- A day is counted from 1970, in UTC.
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY,  -- from its content, so a control means the same one after a restore
    game TEXT NOT NULL,
    margin REAL NOT NULL,
    given_on INTEGER,  -- NULL while it is in stock, and nobody has seen it
    record TEXT NOT NULL
);
CREATE INDEX puzzles_by_day ON puzzles (given_on, game, margin);

CREATE TABLE puzzle_days (day INTEGER PRIMARY KEY, puzzle_id INTEGER NOT NULL REFERENCES puzzles);
CREATE INDEX puzzle_days_by_puzzle ON puzzle_days (puzzle_id);

-- First tries only.
CREATE TABLE puzzle_tries (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,  -- 0 for practice
    puzzle_id INTEGER NOT NULL REFERENCES puzzles,
    guild_id INTEGER,  -- where a day's puzzle was solved
    solved INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    PRIMARY KEY (user_id, day, puzzle_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_tries_by_guild ON puzzle_tries (guild_id, day) WHERE guild_id IS NOT NULL;

CREATE TABLE puzzle_posts (guild_id INTEGER PRIMARY KEY, due_at INTEGER NOT NULL, record TEXT NOT NULL);
CREATE INDEX puzzle_posts_by_due ON puzzle_posts (due_at);
