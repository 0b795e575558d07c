-- +goose Up
CREATE TABLE users (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    -- The name without case or Unicode form. A guest reserves no name, and has no password.
    name_key   TEXT UNIQUE,
    password   TEXT,
    guest      BOOLEAN NOT NULL,
    admin      BOOLEAN NOT NULL DEFAULT FALSE,
    bot        BOOLEAN NOT NULL DEFAULT FALSE,
    banned     BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL,
    -- To within an hour.
    seen_at    BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX users_by_age ON users (created_at);

-- Browser sessions and API tokens. Only a hash of each secret is kept.
CREATE TABLE credentials (
    id          TEXT PRIMARY KEY,
    secret_hash BYTEA NOT NULL UNIQUE,
    user_id     TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    kind        TEXT NOT NULL CHECK (kind IN ('session', 'token')),
    label       TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    used_at     BIGINT NOT NULL
);
CREATE INDEX credentials_by_user ON credentials (user_id);

-- Links that let people create an account on a private server.
CREATE TABLE signup_links (
    id          TEXT PRIMARY KEY,
    secret_hash BYTEA NOT NULL UNIQUE,
    uses_left   BIGINT NOT NULL,
    expires_at  BIGINT NOT NULL
);
