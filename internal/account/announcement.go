package account

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

const maxAnnouncement = 300

var errAnnouncementLength = fault.Invalid("announcementLength", "an announcement has 1 to {limit} characters").With("limit", maxAnnouncement)

// Announcement is what the admins say on every page.
type Announcement struct {
	ID    string    `json:"id"`
	Text  string    `json:"text"`
	Until time.Time `json:"until,omitzero" required:"false" doc:"Absent if it stays until it is withdrawn."`
}

// knownAnnouncement spares each page a query.
type knownAnnouncement struct {
	reading sync.Mutex
	latest  atomic.Pointer[Announcement]
}

// Announcement gives the one that stands, as of the last ReadAnnouncement, or nil.
func (s *Service) Announcement() *Announcement {
	known := s.announcement.latest.Load()
	if known == nil || !known.Until.IsZero() && !known.Until.After(s.clock.Now()) {
		return nil
	}
	return known
}

// ReadAnnouncement learns what was announced on other hubs.
func (s *Service) ReadAnnouncement(ctx context.Context) error {
	s.announcement.reading.Lock()
	defer s.announcement.reading.Unlock()
	stored, err := store.All[Announcement](ctx, s.db, `SELECT id, text, until_at FROM announcements`)
	if len(stored) > 0 {
		s.announcement.latest.Store(&stored[0])
	} else if err == nil {
		s.announcement.latest.Store(nil)
	}
	return err
}

// Announce replaces the announcement. With a length of 0 it stays until it is withdrawn.
func (s *Service) Announce(ctx context.Context, admin ID, text string, length time.Duration) (Announcement, error) {
	text, fits := oneLine(text, maxAnnouncement)
	if !fits || text == "" {
		return Announcement{}, errAnnouncementLength
	}
	made := Announcement{ID: store.NewID(), Text: text, Until: s.after(length)}
	return made, s.changeAnnouncement(ctx, func(tx *store.Tx, _ bool) error {
		if err := tx.Exec(ctx, `INSERT INTO announcements VALUES ($1, $2, $3)`, made.ID, text, made.Until); err != nil {
			return err
		}
		return s.Record(ctx, tx, Act{Kind: "announce", Actor: admin, Detail: text, Until: made.Until})
	})
}

// WithdrawAnnouncement takes it down, if there is one.
func (s *Service) WithdrawAnnouncement(ctx context.Context, admin ID) error {
	return s.changeAnnouncement(ctx, func(tx *store.Tx, stood bool) error {
		if !stood {
			return nil
		}
		return s.Record(ctx, tx, Act{Kind: "withdrawAnnouncement", Actor: admin})
	})
}

// changeAnnouncement deletes the one that stands, then does the rest.
func (s *Service) changeAnnouncement(ctx context.Context, rest func(tx *store.Tx, stood bool) error) error {
	if err := s.db.Tx(ctx, func(tx *store.Tx) error {
		deleted, err := store.Change(ctx, tx, `DELETE FROM announcements`)
		if err != nil {
			return err
		}
		return rest(tx, deleted > 0)
	}); err != nil {
		return err
	}
	return s.ReadAnnouncement(ctx)
}
