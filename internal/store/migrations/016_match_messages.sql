-- +goose Up
-- What is typed in a live match. It goes when the match is settled.
CREATE TABLE match_messages (
    match_id   TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    -- Rises with each message of a match, and so orders them.
    sent_at    BIGINT NOT NULL,
    account_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    -- Chosen by the client, so that a repeat counts once.
    id         TEXT NOT NULL,
    -- The seat is -1 for an observer.
    seat       BIGINT NOT NULL,
    team       BIGINT NOT NULL,
    audience   TEXT NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (match_id, sent_at)
);
CREATE INDEX match_messages_by_author ON match_messages (account_id, match_id);
