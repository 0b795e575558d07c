-- +goose Up
-- A tuning never changes once stored.
CREATE TABLE tunings (
    number     BIGINT PRIMARY KEY,
    name       TEXT NOT NULL,
    note       TEXT NOT NULL,
    shipped    BOOLEAN NOT NULL,
    author_id  TEXT REFERENCES users (id) ON DELETE SET NULL,
    created_at BIGINT NOT NULL,
    content    TEXT NOT NULL
);

-- The last row names the active tuning.
CREATE TABLE tuning_activations (
    position     BIGINT PRIMARY KEY,
    tuning       BIGINT NOT NULL REFERENCES tunings (number),
    admin_id     TEXT REFERENCES users (id) ON DELETE SET NULL,
    activated_at BIGINT NOT NULL
);

-- The match being fought for a tile. That of a lone player can be displaced once it is old.
CREATE TABLE tile_claims (
    tile           BIGINT PRIMARY KEY,
    match_id       TEXT NOT NULL UNIQUE,
    lone_player_id TEXT UNIQUE REFERENCES users (id) ON DELETE CASCADE,
    claimed_at     BIGINT NOT NULL
);

-- A tile's owner is its last conquest, and its landmark its last Monument.
CREATE TABLE tile_battles (
    tile      BIGINT NOT NULL,
    position  BIGINT NOT NULL,
    match_id  TEXT NOT NULL UNIQUE,
    public    BOOLEAN NOT NULL,
    people    BIGINT NOT NULL,
    race      TEXT NOT NULL, -- the winner's; empty after a draw
    winner_id TEXT REFERENCES users (id) ON DELETE SET NULL,
    bot       TEXT NOT NULL,
    conquest  BOOLEAN NOT NULL,
    monument  BOOLEAN NOT NULL,
    ended_at  BIGINT NOT NULL,
    PRIMARY KEY (tile, position)
);
CREATE INDEX tile_battles_by_winner ON tile_battles (winner_id);
