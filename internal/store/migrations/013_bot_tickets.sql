-- +goose Up
-- The bot accounts that wait for a rated match. A ticket lasts only while its account keeps asking.
CREATE TABLE bot_tickets (
    account_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    points     BIGINT NOT NULL,
    since      BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL
);
CREATE INDEX rating_changes_by_time ON rating_changes (mode, played_at DESC);
