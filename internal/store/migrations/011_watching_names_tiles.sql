-- +goose Up
-- Whether a live match takes spectators, as its node last said.
ALTER TABLE matches ADD COLUMN watchable BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE matches SET watchable = TRUE WHERE status = 'live' AND policy = 'solo' AND labels NOT LIKE '%"tile":%';
ALTER TABLE lobby_members ADD COLUMN watching TEXT NOT NULL DEFAULT 'closed';

-- When a player of the match was last seen at it. NULL until one opens it.
ALTER TABLE tile_claims ADD COLUMN attended_at BIGINT;
UPDATE tile_claims SET attended_at = claimed_at;
-- A digest of the network address of the first player to open it.
ALTER TABLE tile_claims ADD COLUMN address TEXT NOT NULL DEFAULT '';

-- Who built the landmark of a match or of an uploaded replay, whose stored setup names nobody.
CREATE TABLE landmark_builders (
    id         TEXT PRIMARY KEY,
    -- One of these two repeats the id.
    match_id   TEXT REFERENCES matches (id) ON DELETE CASCADE,
    upload_id  TEXT REFERENCES replays (id) ON DELETE CASCADE,
    account_id TEXT REFERENCES users (id) ON DELETE SET NULL,
    -- That of a bot, or of a player of another server.
    name       TEXT NOT NULL
);
CREATE INDEX landmark_builders_by_match ON landmark_builders (match_id);
CREATE INDEX landmark_builders_by_upload ON landmark_builders (upload_id);
CREATE INDEX landmark_builders_by_account ON landmark_builders (account_id);

-- Matches and replays whose bytes may still hold a name. A hub rewrites them as it starts.
CREATE TABLE names_to_detach (id TEXT PRIMARY KEY);
INSERT INTO names_to_detach
    SELECT match_id FROM match_openings
    UNION SELECT id FROM replays
    WHERE game = 'moat' AND (uploader_id IS NOT NULL OR header LIKE '%"tile":%' OR header LIKE '%"takeover"%');
