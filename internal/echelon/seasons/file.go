package seasons

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/versions"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/store"
)

// A career file is its mark, its version in one byte, then its compressed parts.
const (
	fileMark    = "REJEU CAREER"
	fileVersion = 2
	// FileExtension ends the name of a career file.
	FileExtension = ".echelon"
	// MaxFileBytes bounds a career file, and maxPartsBytes what it expands to.
	MaxFileBytes  = 8 << 20
	maxPartsBytes = 12 << 20

	// valuesPerLineup is above what a line-up of the most starters takes in JSON.
	valuesPerLineup = 40
	// valuesPerRider is above what his targets and his role take.
	valuesPerRider = 16
	// maxSquad is above any squad of any season.
	maxSquad = 100
	// maxFoundedRiderDays bounds what founded teams add to a season. The limits of a pack do not count them.
	maxFoundedRiderDays = 200_000
)

// ErrShared keeps the exact ratings, the seed and the sealed offers from people who play each other.
var ErrShared = fault.Conflict("careerShared", "a shared career can be downloaded if all its other managers allow it, and not during the market")

// fileParts are the stored forms of a career, each with its own version. They hold exact ratings
// and the seed, without which no other server could go on.
type fileParts struct {
	side                 game.Side
	pack, career, season []byte
	yearbooks            [][]byte
}

func (f *fileParts) visit(c *codec.Codec, version byte) {
	codec.Between(c, &f.side, 0, draft.MaxSides-1)
	codec.Data(c, &f.pack)
	codec.Data(c, &f.career)
	codec.Data(c, &f.season)
	if version >= 2 {
		codec.Slice(c, &f.yearbooks, circuit.MaxSeasons, func(book *[]byte) { codec.Data(c, book) })
	}
}

func (o *openSeason) mayDownload() bool {
	objects := func(member echelon.Member) bool {
		return member.Side != o.Side && !slices.Contains(o.sharing, member.Side)
	}
	return len(o.Members) == 1 || o.circuit.Now().Phase != circuit.Market && !slices.ContainsFunc(o.Members, objects)
}

// Download gives a career, its pack and its seasons as one file, and the name of the person's team.
func (s *Service) Download(ctx context.Context, user account.ID, id string) (file []byte, team string, err error) {
	o, err := s.open(ctx, user, id)
	if err != nil {
		return nil, "", err
	}
	if !o.mayDownload() {
		return nil, "", ErrShared
	}
	parts := fileParts{side: o.Side}
	if parts.yearbooks, err = s.yearbooks(ctx, o); err != nil {
		return nil, "", err
	}
	var packErr, careerErr, seasonErr error
	parts.pack, packErr = o.Setup().Pack.MarshalBinary()
	parts.career, careerErr = o.Save()
	parts.season, seasonErr = json.Marshal(o.circuit.Save())
	c := codec.Writer(nil)
	parts.visit(c, fileVersion)
	file = append(append([]byte(fileMark), fileVersion), compress.Tight(c.Bytes())...)
	return file, o.pack().Teams[o.team()].Name, errors.Join(packErr, careerErr, seasonErr)
}

// Import makes a file's career the user's own, whole or not at all. The staff runs the teams of any other people.
func (s *Service) Import(ctx context.Context, user account.ID, file []byte) (id string, err error) {
	done, err := s.catalogue.AwaitTurn(ctx)
	if err != nil {
		return "", err
	}
	defer done()

	parts, err := readParts(file)
	if err != nil {
		return "", refuseFile(err)
	}
	// The pack bounds the work of checking the rest.
	p, err := s.catalogue.Admit(ctx, user, parts.pack)
	if errors.Is(err, packs.ErrUndecodable) {
		return "", refuseFile(err)
	} else if err != nil {
		return "", err
	}
	loaded, played, err := parts.load(p)
	if err != nil {
		return "", refuseFile(err)
	}
	save := store.JSON[saved]{Value: saved{Save: played.Save(), Paces: make([]season.Pace, len(loaded.Sides))}}
	err = s.db.Tx(ctx, func(tx *store.Tx) (err error) {
		id, err = s.careers.Adopt(ctx, tx, user, loaded, parts.side)
		if err != nil {
			return err
		}
		for i, book := range parts.yearbooks {
			if err := (yearbook{loaded.Pack.Season + i, book}).insert(ctx, tx, id); err != nil {
				return err
			}
		}
		return tx.Exec(ctx, `INSERT INTO echelon_seasons (draft_id, revision, save, raced_at) VALUES ($1, 1, $2, $3)`, id, save, s.clock.Now())
	})
	return id, err
}

func readParts(file []byte) (parts fileParts, err error) {
	body, marked := bytes.CutPrefix(file, []byte(fileMark))
	if !marked || len(body) == 0 {
		return parts, errNotCareer
	}
	if body[0] < 1 || body[0] > fileVersion {
		err = fmt.Errorf("the file is of version %d, and this server reads up to version %d", body[0], fileVersion)
		return parts, versions.Refuse(int(body[0]), fileVersion, err)
	}
	plain, err := compress.Expand(body[1:], maxPartsBytes)
	if err == nil {
		c := codec.Reader(plain)
		parts.visit(c, body[0])
		err = c.Finish()
	}
	if err != nil {
		return parts, fmt.Errorf("the file is damaged: %w", err)
	}
	return parts, nil
}

func (f *fileParts) load(p *pack.Pack) (*career.Career, *circuit.Circuit, error) {
	loaded, err := career.Load(f.career, p)
	if err != nil {
		return nil, nil, err
	}
	if int(f.side) >= len(loaded.Sides) {
		return nil, nil, fmt.Errorf("its draft has no side %d", f.side)
	}
	if added := state.RiderDays(loaded.Pack) - state.RiderDays(p); added > maxFoundedRiderDays {
		return nil, nil, fmt.Errorf("%w: they add %d rider-days to the calendar, and an import takes %d", errTooManyFounded, added, maxFoundedRiderDays)
	}
	managed := min(len(loaded.Sides)*maxSquad, len(p.Riders))
	limits := bounded.Limits{Bytes: maxPartsBytes, Values: valuesPerLineup*(1+len(p.Races)*len(loaded.Sides)) + valuesPerRider*managed}
	if err := limits.Check(f.season); errors.Is(err, bounded.ErrTooLarge) {
		return nil, nil, fmt.Errorf("its season is larger than its calendar allows: %w", err)
	} else if err != nil {
		return nil, nil, fmt.Errorf("its season is damaged: %w", err)
	}
	var save circuit.Save
	if err := json.Unmarshal(f.season, &save); err != nil && save.Version <= season.Version {
		return nil, nil, fmt.Errorf("its season is damaged: %w", err)
	}
	if len(save.Lineups) > len(p.Races)*len(loaded.Sides) {
		return nil, nil, errors.New("its season has more line-ups than its people could enter")
	}
	played, err := circuit.Load(loaded, save)
	if err == nil {
		_, err = played.History(f.yearbooks)
	}
	return loaded, played, err
}
