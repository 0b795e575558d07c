-- +goose Up
CREATE TABLE ratings (
    account_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    mode        TEXT NOT NULL,
    points      BIGINT NOT NULL CHECK (points >= 0),
    uncertainty DOUBLE PRECISION NOT NULL,
    games       BIGINT NOT NULL,
    wins        BIGINT NOT NULL,
    losses      BIGINT NOT NULL,
    played_at   BIGINT NOT NULL,
    PRIMARY KEY (account_id, mode)
);
CREATE INDEX ratings_by_points ON ratings (mode, points DESC, account_id);

-- What a rated match is played for, fixed when it starts. Settling the match deletes its rows,
-- which is what makes a result count once. A player who deletes the account still counts for the others.
CREATE TABLE rating_stakes (
    match_id   TEXT NOT NULL,
    account_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    mode       TEXT NOT NULL,
    opponent   DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (match_id, account_id)
);
CREATE INDEX rating_stakes_by_account ON rating_stakes (account_id);

CREATE TABLE rating_changes (
    account_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    mode          TEXT NOT NULL,
    game          BIGINT NOT NULL,
    match_id      TEXT NOT NULL,
    score         DOUBLE PRECISION NOT NULL,
    opponent      DOUBLE PRECISION NOT NULL,
    points_before BIGINT NOT NULL,
    points_after  BIGINT NOT NULL,
    played_at     BIGINT NOT NULL,
    PRIMARY KEY (account_id, mode, game),
    UNIQUE (match_id, account_id)
);
