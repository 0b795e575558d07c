-- +goose Up
-- What a career keeps of a season that is over. A row never changes.
CREATE TABLE echelon_yearbooks (
    draft_id TEXT NOT NULL REFERENCES echelon_drafts (id) ON DELETE CASCADE,
    year     BIGINT NOT NULL,
    book     BYTEA NOT NULL,
    PRIMARY KEY (draft_id, year)
);
