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
