-- +goose Up
CREATE TABLE tournaments (
    id            TEXT PRIMARY KEY,
    game          TEXT NOT NULL,
    organiser_id  TEXT REFERENCES users (id) ON DELETE SET NULL,
    public        BOOLEAN NOT NULL,
    status        TEXT NOT NULL CHECK (status IN ('open', 'running', 'finished')),
    terms         TEXT NOT NULL, -- JSON
    options       TEXT NOT NULL, -- JSON: the game's own
    round_options TEXT NOT NULL, -- JSON: those of each round so far, where a round shares a map
    round         BIGINT NOT NULL,
    rounds        BIGINT NOT NULL,
    revision      BIGINT NOT NULL,
    created_at    BIGINT NOT NULL,
    starts_at     BIGINT,
    ended_at      BIGINT,
    -- When a hub should next look at it: to open its check-in, start it, start a match or count an absence.
    due_at        BIGINT
);
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id);
CREATE INDEX tournaments_by_status ON tournaments (status, public);

-- A player or a team. It outlives its players' accounts, since its opponents' results rest on it.
CREATE TABLE tournament_entrants (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    team          TEXT NOT NULL,
    code          TEXT NOT NULL,
    state         TEXT NOT NULL,
    trophy        BIGINT NOT NULL, -- its place, or 0
    PRIMARY KEY (tournament_id, number)
);

CREATE TABLE tournament_players (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    account_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    entrant       BIGINT NOT NULL,
    rank          BIGINT NOT NULL,
    race          TEXT NOT NULL,
    checked_in    BOOLEAN NOT NULL,
    ready         BOOLEAN NOT NULL,
    PRIMARY KEY (tournament_id, account_id)
);
CREATE INDEX tournament_players_by_account ON tournament_players (account_id);
CREATE INDEX tournament_players_by_entrant ON tournament_players (tournament_id, entrant);

CREATE TABLE tournament_observers (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    account_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    PRIMARY KEY (tournament_id, account_id)
);
CREATE INDEX tournament_observers_by_account ON tournament_observers (account_id);

CREATE TABLE tournament_pairings (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    round         BIGINT NOT NULL,
    slot          BIGINT NOT NULL,
    one           BIGINT NOT NULL, -- an entrant's number, or -1
    other         BIGINT NOT NULL,
    games         TEXT NOT NULL, -- JSON
    result        TEXT NOT NULL, -- empty until it is decided
    reason        TEXT NOT NULL,
    ready_by      BIGINT,
    PRIMARY KEY (tournament_id, round, slot)
);

CREATE TABLE tournament_matches (
    match_id      TEXT PRIMARY KEY,
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE
);
CREATE INDEX tournament_matches_by_tournament ON tournament_matches (tournament_id);

-- What the organiser did, for everyone to read.
CREATE TABLE tournament_acts (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    by_id         TEXT REFERENCES users (id) ON DELETE SET NULL,
    subject_id    TEXT REFERENCES users (id) ON DELETE SET NULL,
    details       TEXT NOT NULL, -- JSON
    PRIMARY KEY (tournament_id, number)
);
CREATE INDEX tournament_acts_by_author ON tournament_acts (by_id);
CREATE INDEX tournament_acts_by_subject ON tournament_acts (subject_id);
