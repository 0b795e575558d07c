-- +goose Up
-- What settlement said of each seat of a match of Moat. Rows hang on seats, not on accounts, so a
-- deleted account leaves them nameless.
CREATE TABLE seat_results (
    match_id TEXT NOT NULL,
    seat     BIGINT NOT NULL,
    -- That of the formulas, and of the JSON in honours.
    version  BIGINT NOT NULL,
    race     TEXT NOT NULL,
    verdict  TEXT NOT NULL CHECK (verdict IN ('victory', 'defeat', 'draw')),
    honours  TEXT NOT NULL,
    PRIMARY KEY (match_id, seat),
    FOREIGN KEY (match_id, seat) REFERENCES match_seats (match_id, seat) ON DELETE CASCADE
);

-- The names in seat_results.honours, for profiles to count.
CREATE TABLE seat_honours (
    match_id TEXT NOT NULL,
    seat     BIGINT NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (match_id, seat, name),
    FOREIGN KEY (match_id, seat) REFERENCES seat_results (match_id, seat) ON DELETE CASCADE
);

CREATE TABLE praises (
    match_id  TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    from_seat BIGINT NOT NULL,
    to_seat   BIGINT NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (match_id, from_seat)
);

-- A report outlives its match, which its player may delete.
CREATE TABLE bug_reports (
    id         TEXT PRIMARY KEY,
    -- NULL when the server filed it.
    account_id TEXT REFERENCES users (id) ON DELETE CASCADE,
    text       TEXT NOT NULL,
    version    TEXT NOT NULL,
    match_id   TEXT NOT NULL,
    tick       BIGINT NOT NULL,
    side       BIGINT,
    race       TEXT NOT NULL,
    rules      BIGINT NOT NULL,
    size       BIGINT NOT NULL,
    tile       BIGINT NOT NULL,
    variant    TEXT NOT NULL,
    closed     BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);
CREATE INDEX bug_reports_by_age ON bug_reports (closed, created_at);
CREATE INDEX bug_reports_by_account ON bug_reports (account_id);
