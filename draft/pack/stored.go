package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/internal/base/versions"
)

const (
	storedMagic = "EPK"
	// storedVersion added routes. A pack with none is stored in version 1, and so keeps its fingerprint.
	storedVersion = 2
	// storedFaults is enough to explain a refusal: nobody mends the stored form.
	storedFaults = 10

	// An item takes a byte for each field at least, so a short input cannot claim a long list.
	leastTeamBytes     = 7
	leastRiderBytes    = 8 + int(AttributeCount)
	leastRaceBytes     = 7
	leastWaypointBytes = 7
	// maxTextBytes is above any valid text, and leaves validation to name one that is a little too long.
	maxTextBytes = 4096
)

var errDamaged = errors.New("stored pack is damaged")

// Fingerprint is 32 hexadecimal digits that change with the pack's meaning, and not with the order
// of its rows or the spelling of its files.
func (p *Pack) Fingerprint() string { return FingerprintOf(p.encode()) }

// FingerprintOf gives the fingerprint of what MarshalBinary wrote, without decoding it.
func FingerprintOf(stored []byte) string {
	sum := sha256.Sum256(stored)
	return hex.EncodeToString(sum[:16])
}

// MarshalBinary gives the versioned stored form, about 70 bytes a rider.
func (p *Pack) MarshalBinary() ([]byte, error) { return p.encode(), nil }

// UnmarshalBinary reads the stored form and validates it. The result is in canonical order.
func (p *Pack) UnmarshalBinary(data []byte) error {
	body, found := bytes.CutPrefix(data, []byte(storedMagic))
	if !found || len(body) == 0 {
		return errors.New("not a stored pack")
	}
	if body[0] < 1 || body[0] > storedVersion {
		err := fmt.Errorf("stored pack is of version %d, and this build reads up to version %d", body[0], storedVersion)
		return versions.Refuse(int(body[0]), storedVersion, err)
	}
	var read Pack
	c := coder{reading: true, data: body[1:]}
	c.pack(&read, body[0])
	if c.damaged || len(c.data) > 0 || body[0] != read.version() {
		return errDamaged
	}
	if err := read.validate(storedFaults); err != nil {
		return fmt.Errorf("stored pack is invalid: %w", err)
	}
	*p = *read.Canonical()
	return nil
}

// MarshalText gives the stored form in base64, so a *Pack is one string in a JSON setup.
func (p *Pack) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode(nil, p.encode()), nil
}

// UnmarshalText reads what MarshalText wrote.
func (p *Pack) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return errDamaged
	}
	return p.UnmarshalBinary(data)
}

func (p *Pack) encode() []byte {
	c := coder{data: append(make([]byte, 0, 1024+80*len(p.Riders)), storedMagic...)}
	c.data = append(c.data, p.version())
	c.pack(p.Canonical(), p.version())
	return c.data
}

func (p *Pack) version() byte {
	if len(p.Routes) == 0 {
		return 1
	}
	return storedVersion
}

// coder walks a pack's fields in one order for both directions, so the two cannot drift apart.
type coder struct {
	reading bool
	data    []byte
	damaged bool
}

func (c *coder) pack(p *Pack, version byte) {
	c.texts(&p.ID, &p.Name)
	number(c, &p.Season)
	number(c, &p.Invitations)
	number(c, &p.SalaryCap)
	for division := range p.Rounds {
		rounds := &p.Rounds[division]
		c.counts(&rounds.Default, &rounds.Min, &rounds.Max)
	}
	list(c, &p.Teams, maxTeams, leastTeamBytes, func(team *Team) {
		c.texts(&team.ID, &team.Name, &team.Code, &team.Country)
		number(c, &team.Division)
		number(c, &team.Budget)
		number(c, &team.Focus)
	})
	list(c, &p.Riders, MaxRiders, leastRiderBytes, func(rider *Rider) {
		c.texts(&rider.ID, &rider.Name, &rider.Country, &rider.Team)
		c.counts(&rider.HeightCm, &rider.WeightKg)
		number(c, &rider.Born)
		number(c, &rider.Salary)
		for attribute := range rider.Ratings {
			number(c, &rider.Ratings[attribute])
		}
	})
	list(c, &p.Races, maxRaces, leastRaceBytes, func(race *Race) {
		c.texts(&race.ID, &race.Name)
		c.counts(&race.Starters, &race.Places)
		number(c, &race.Date)
		list(c, &race.Divisions, int(DivisionCount), 1, func(division *Division) { number(c, division) })
		list(c, &race.Stages, maxStages, 1, func(terrain *Terrain) { number(c, terrain) })
	})
	if version > 1 {
		list(c, &p.Routes, maxWaypoints, leastWaypointBytes, c.waypoint)
	}
}

func (c *coder) waypoint(point *Waypoint) {
	c.texts(&point.Race, &point.Name)
	number(c, &point.Stage)
	number(c, &point.Kind)
	number(c, &point.At)
	number(c, &point.Length)
	number(c, &point.Gradient)
}

func number[T ~uint8 | ~int32 | ~int64 | ~int](c *coder, value *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*value))
		return
	}
	raw, size := binary.Uvarint(c.data)
	if size <= 0 || uint64(T(raw)) != raw {
		c.fail()
		return
	}
	*value, c.data = T(raw), c.data[size:]
}

func (c *coder) counts(values ...*int) {
	for _, value := range values {
		number(c, value)
	}
}

func (c *coder) texts(values ...*string) {
	for _, value := range values {
		length := c.length(len(*value), maxTextBytes)
		if c.reading {
			*value, c.data = string(c.data[:length]), c.data[length:]
		} else {
			c.data = append(c.data, *value...)
		}
	}
}

func list[T any](c *coder, items *[]T, most, leastBytes int, each func(*T)) {
	if length := c.length(len(*items), min(most, len(c.data)/leastBytes)); c.reading {
		*items = make([]T, length)
	}
	for i := 0; i < len(*items) && !c.damaged; i++ {
		each(&(*items)[i])
	}
}

// length codes a count of items, each of which takes at least one of the bytes that remain.
func (c *coder) length(length, most int) int {
	number(c, &length)
	if c.reading && (length < 0 || length > min(most, len(c.data))) {
		c.fail()
		return 0
	}
	return length
}

func (c *coder) fail() { c.data, c.damaged = nil, true }
