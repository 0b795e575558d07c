-- +goose Up
-- A match that is opened has had a journal, so a missing one is a loss and not a new match.
ALTER TABLE matches ADD COLUMN opened BOOLEAN NOT NULL DEFAULT FALSE;
-- A hub changes the date just before it opens the journal.
UPDATE matches SET opened = TRUE WHERE status = 'live' AND (due_at IS NULL OR due_at <> created_at);

-- Why a match was set aside, if not for its crashes.
ALTER TABLE matches ADD COLUMN damaged BOOLEAN NOT NULL DEFAULT FALSE;
