-- +goose Up
CREATE TABLE presence (
    account_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    seen_at    BIGINT NOT NULL,
    online     BOOLEAN NOT NULL,
    playing    BOOLEAN NOT NULL
);
CREATE INDEX presence_by_age ON presence (online, seen_at);

CREATE TABLE notices (
    account_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    id         TEXT NOT NULL,
    code       TEXT NOT NULL,
    sent_at    BIGINT NOT NULL
);

-- One row is a request; a row each way is a friendship.
CREATE TABLE friend_offers (
    from_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    to_id   TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    PRIMARY KEY (from_id, to_id)
);
CREATE INDEX friend_offers_received ON friend_offers (to_id);

CREATE TABLE blocks (
    from_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    to_id   TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    PRIMARY KEY (from_id, to_id)
);
CREATE INDEX blocks_received ON blocks (to_id);

CREATE TABLE invitations (
    id       TEXT PRIMARY KEY,
    kind     TEXT NOT NULL,
    from_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    to_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    lobby_id TEXT NOT NULL, -- empty for a party
    sent_at  BIGINT NOT NULL,
    UNIQUE (from_id, to_id, kind)
);
CREATE INDEX invitations_received ON invitations (to_id);
CREATE INDEX invitations_by_lobby ON invitations (lobby_id);

-- A room is a lobby or a party.
CREATE TABLE chat_messages (
    room       TEXT NOT NULL,
    number     BIGINT NOT NULL,
    account_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    phrase     TEXT NOT NULL,
    text       TEXT NOT NULL,
    sent_at    BIGINT NOT NULL,
    PRIMARY KEY (room, number)
);
CREATE INDEX chat_messages_by_author ON chat_messages (account_id);

CREATE TABLE lobbies (
    id        TEXT PRIMARY KEY,
    public    BOOLEAN NOT NULL,
    terms     TEXT NOT NULL, -- JSON: options, sides, removed players
    match_id  TEXT NOT NULL, -- empty between matches
    opened_at BIGINT NOT NULL,
    fill_by   BIGINT
);
CREATE INDEX lobbies_by_match ON lobbies (match_id);

-- The member of lowest rank hosts.
CREATE TABLE lobby_members (
    account_id  TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    lobby_id    TEXT NOT NULL REFERENCES lobbies (id) ON DELETE CASCADE,
    rank        BIGINT NOT NULL,
    side        BIGINT NOT NULL,
    ready       BOOLEAN NOT NULL,
    wants_rated BOOLEAN NOT NULL
);
CREATE INDEX lobby_members_by_lobby ON lobby_members (lobby_id);

-- The member of lowest rank leads.
CREATE TABLE party_members (
    account_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    party_id   TEXT NOT NULL,
    rank       BIGINT NOT NULL
);
CREATE INDEX party_members_by_party ON party_members (party_id);

CREATE TABLE ranked_races (
    account_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    race       TEXT NOT NULL
);

-- Tickets that share a proposal are a match awaiting confirmation.
CREATE TABLE tickets (
    id         TEXT PRIMARY KEY,
    mode       TEXT NOT NULL,
    size       BIGINT NOT NULL,
    strength   BIGINT NOT NULL,
    since      BIGINT NOT NULL,
    proposal   TEXT NOT NULL DEFAULT '',
    team       BIGINT NOT NULL DEFAULT 0,
    confirm_by BIGINT
);
CREATE INDEX tickets_by_proposal ON tickets (proposal);

CREATE TABLE ticket_members (
    account_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    ticket_id  TEXT NOT NULL REFERENCES tickets (id) ON DELETE CASCADE,
    confirmed  BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX ticket_members_by_ticket ON ticket_members (ticket_id);
