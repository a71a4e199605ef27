-- Set while a computer is to move. Thinking has its own line, so it is no part of due_at.
ALTER TABLE tables ADD COLUMN thinks INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_thinking ON tables (thinks) WHERE thinks = 1;
