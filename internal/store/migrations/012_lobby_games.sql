-- +goose Up
-- The key of the lobby's game, which is empty for Moat.
ALTER TABLE lobbies ADD COLUMN game TEXT NOT NULL DEFAULT '';
