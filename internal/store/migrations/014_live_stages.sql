-- +goose Up
-- The match in which a season's next stage is ridden live, and its report from when it is settled
-- until the season has counted it.
ALTER TABLE echelon_seasons ADD COLUMN match_id TEXT;
ALTER TABLE echelon_seasons ADD COLUMN report TEXT;
CREATE INDEX echelon_seasons_by_match ON echelon_seasons (match_id);
