-- +goose Up
-- A draft keeps its own copy of its pack, shared with the drafts of the same fingerprint.
CREATE TABLE echelon_packs (
    fingerprint TEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    content     BYTEA NOT NULL
);

-- One row from the lobby to the career. While the stage is 'drafting', a match has the same id.
CREATE TABLE echelon_drafts (
    id          TEXT PRIMARY KEY,
    stage       TEXT NOT NULL,
    live        BOOLEAN NOT NULL,
    fingerprint TEXT NOT NULL REFERENCES echelon_packs (fingerprint),
    revision    BIGINT NOT NULL,
    choices     TEXT NOT NULL,
    save        TEXT,
    updated_at  BIGINT NOT NULL
);
CREATE INDEX echelon_drafts_by_pack ON echelon_drafts (fingerprint);

-- The first member by arrival is the host. The side is set at launch.
CREATE TABLE echelon_members (
    draft_id   TEXT NOT NULL REFERENCES echelon_drafts (id) ON DELETE CASCADE,
    account_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    arrival    BIGINT NOT NULL,
    side       BIGINT NOT NULL,
    team_id    TEXT NOT NULL,
    team_name  TEXT NOT NULL,
    founding   TEXT NOT NULL,
    PRIMARY KEY (draft_id, account_id)
);
CREATE INDEX echelon_members_by_account ON echelon_members (account_id);

-- What an account opened last. Its stage says whether the account has a draft or a career open.
CREATE TABLE echelon_open (
    account_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    draft_id   TEXT NOT NULL REFERENCES echelon_drafts (id) ON DELETE CASCADE
);
CREATE INDEX echelon_open_by_draft ON echelon_open (draft_id);
