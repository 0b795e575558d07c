-- +goose Up
CREATE TABLE matches (
    id         TEXT PRIMARY KEY,
    game       TEXT NOT NULL,
    status     TEXT NOT NULL CHECK (status IN ('live', 'finished', 'void', 'setAside', 'abandoned')),
    policy     TEXT NOT NULL,
    public     BOOLEAN NOT NULL,
    labels     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    ended_at   BIGINT,
    outcome    TEXT,
    -- When a hub should next look at the match's journal: to place it, wake it, settle it or free it.
    due_at     BIGINT
);
CREATE INDEX matches_by_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_by_status ON matches (status, created_at);

-- What a journal is opened from. It goes when the match is settled.
CREATE TABLE match_openings (
    match_id TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
    setup    BYTEA NOT NULL,
    snapshot BYTEA NOT NULL
);

CREATE TABLE match_seats (
    match_id   TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    seat       BIGINT NOT NULL,
    account_id TEXT REFERENCES users (id) ON DELETE SET NULL,
    name       TEXT NOT NULL,
    bot        TEXT NOT NULL,
    side       BIGINT NOT NULL,
    team       BIGINT NOT NULL,
    host       BOOLEAN NOT NULL,
    is_out     BOOLEAN NOT NULL DEFAULT FALSE,
    has_left   BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX match_seats_by_account ON match_seats (account_id);

-- The replay of a finished match has the match's id. Its file holds no name: those are in the
-- header, where the deletion of an account can reach them.
CREATE TABLE replays (
    id          TEXT PRIMARY KEY,
    game        TEXT NOT NULL,
    public      BOOLEAN NOT NULL,
    uploader_id TEXT REFERENCES users (id) ON DELETE CASCADE,
    created_at  BIGINT NOT NULL,
    bytes       BIGINT NOT NULL,
    header      TEXT NOT NULL,
    report      BYTEA NOT NULL,
    file        BYTEA NOT NULL
);
CREATE INDEX replays_by_age ON replays (public, created_at);
CREATE INDEX replays_by_uploader ON replays (uploader_id);
