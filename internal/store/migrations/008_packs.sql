-- +goose Up
-- A draft copies the pack it uses, so nothing refers to these rows.
CREATE TABLE packs (
    id          TEXT PRIMARY KEY,
    account_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    name        TEXT NOT NULL,
    season      BIGINT NOT NULL,
    teams       BIGINT NOT NULL,
    riders      BIGINT NOT NULL,
    races       BIGINT NOT NULL,
    fingerprint TEXT NOT NULL,
    content     BYTEA NOT NULL,
    created_at  BIGINT NOT NULL,
    UNIQUE (account_id, fingerprint)
);

-- The season of a career, from its first change. A write must name the revision that it read.
CREATE TABLE echelon_seasons (
    draft_id TEXT PRIMARY KEY REFERENCES echelon_drafts (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    save     TEXT NOT NULL,
    raced_at BIGINT NOT NULL
);
