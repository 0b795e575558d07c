-- +goose Up
-- A seat that was given up with no socket. Hubs tell the match's owner until the seat is out.
CREATE TABLE match_resignations (
    match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    seat     BIGINT NOT NULL,
    due_at   BIGINT NOT NULL,
    PRIMARY KEY (match_id, seat)
);
