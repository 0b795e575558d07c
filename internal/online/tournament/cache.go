package tournament

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/store"
)

// readingLife bounds how long a view shows what changes no revision, such as a replay that has been deleted.
const readingLife = 10 * time.Second

// reading is one revision of a tournament. It is shared, so nothing changes it.
type reading struct {
	tournament *Tournament
	view       View
	made       time.Time
}

// viewCache spares SQL the same reading for each of a tournament's open pages.
type viewCache struct {
	mutex sync.Mutex
	byID  map[string]reading
}

func (c *viewCache) get(id string, revision int, now time.Time) (reading, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	found, known := c.byID[id]
	return found, known && found.view.Revision == revision && now.Sub(found.made) < readingLife
}

func (c *viewCache) put(fresh reading) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.byID == nil {
		c.byID = map[string]reading{}
	}
	maps.DeleteFunc(c.byID, func(_ string, old reading) bool { return fresh.made.Sub(old.made) >= readingLife })
	c.byID[fresh.tournament.ID] = fresh
}

// Revision says, at little cost, whether a tournament has changed.
func (s *Service) Revision(ctx context.Context, id string) (int, error) {
	return store.OneOr[int](ctx, s.db, ErrUnknown, `SELECT revision FROM tournaments WHERE id = $1`, id)
}

func (s *Service) read(ctx context.Context, id string) (reading, error) {
	revision, err := s.Revision(ctx, id)
	if err != nil {
		return reading{}, err
	}
	if cached, current := s.views.get(id, revision, s.clock.Now()); current {
		return cached, nil
	}
	var fresh reading
	err = s.db.Snapshot(ctx, func(q store.Querier) (err error) {
		fresh, err = s.readAfresh(ctx, q, id)
		return err
	})
	if err == nil {
		s.views.put(fresh)
	}
	return fresh, err
}

func (s *Service) readAfresh(ctx context.Context, q store.Querier, id string) (reading, error) {
	t, err := load(ctx, q, id, everyRound)
	if err != nil {
		return reading{}, err
	}
	replays, err := store.All[string](ctx, q, `SELECT id FROM tournament_matches JOIN replays ON id = match_id WHERE tournament_id = $1`, id)
	if err != nil {
		return reading{}, err
	}
	slices.Sort(replays)
	view := t.view(replays)
	found, err := summaries(ctx, q, `t.id = $1`, id)
	if view.Summary, err = store.First(found, err, ErrUnknown); err != nil {
		return reading{}, err
	}
	view.Acts, err = loadActs(ctx, q, id)
	return reading{tournament: t, view: view, made: s.clock.Now()}, err
}
