-- +goose Up
-- A referee's latest ruling on a match. Hubs tell the match's owner until its journal has that number.
CREATE TABLE match_rulings (
    match_id   TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    referee_id TEXT REFERENCES users (id) ON DELETE SET NULL,
    made_at    BIGINT NOT NULL,
    -- When a hub should next send it or, for a pause that the journal has, lift it.
    due_at     BIGINT
);
CREATE INDEX match_rulings_by_due ON match_rulings (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX match_rulings_by_referee ON match_rulings (referee_id);

-- A ban with no end lasts until it is lifted.
ALTER TABLE users ADD COLUMN ban_reason TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN banned_until BIGINT;
CREATE INDEX users_by_end_of_ban ON users (banned_until) WHERE banned_until IS NOT NULL;

-- The name_key of the name that an admin replaced, which still signs its owner in.
ALTER TABLE users ADD COLUMN former_name_key TEXT;
CREATE INDEX users_by_former_name ON users (former_name_key) WHERE former_name_key IS NOT NULL;

-- What admins and referees did. A line outlives the accounts and the match that it names.
CREATE TABLE admin_log (
    number    BIGINT PRIMARY KEY,
    done_at   BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    actor_id  TEXT NOT NULL,
    player_id TEXT NOT NULL,
    match_id  TEXT NOT NULL,
    detail    TEXT NOT NULL,
    until_at  BIGINT
);
CREATE INDEX admin_log_by_player ON admin_log (player_id);

-- At most one row.
CREATE TABLE announcements (
    id       TEXT PRIMARY KEY,
    text     TEXT NOT NULL,
    until_at BIGINT
);
