package clusterbench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

// damagesAFolder is how many damages are tried on copies of one folder, before another is played.
const damagesAFolder = 25

var spoilers = []spoiler{flipBit, flipBit, flipBit, flipBit, zeroSector, zeroSector, truncate, truncate, truncate, deleteFile, deleteBus, deleteBusAndReceipts}

// Damage is a campaign against the folder of a single server, which has no other copy.
type Damage struct {
	Setting
	Damages int
	Seed    uint64
}

// DamageResult counts what became of the matches.
type DamageResult struct {
	Damages int            `json:"damages"`
	Kinds   map[string]int `json:"kinds"`
	// StartsRefused counts the damages to the database after which the server would not start.
	StartsRefused int `json:"starts_refused"`

	Matches  int `json:"matches"`
	Whole    int `json:"whole"`
	SetAside int `json:"set_aside"`
	Rewound  int `json:"drafts_rewound"`
	// Unserved counts the matches that a damaged database kept from their players.
	Unserved int `json:"unserved"`

	// Behind counts the matches that went on, without a word, from less than they had acknowledged.
	Behind int `json:"behind"`
	// Stuck counts those that neither went on nor were set aside, though the database was intact.
	Stuck int `json:"stuck"`
	// Unlogged counts the losses that the log does not name.
	Unlogged int `json:"unlogged"`
	// Spread counts the matches lost to a flipped bit beyond the one that it can belong to.
	Spread int `json:"spread"`
}

// Err names every promise that was broken.
func (result *DamageResult) Err() error {
	if result.Behind+result.Stuck+result.Unlogged+result.Spread == 0 {
		return nil
	}
	return fmt.Errorf("%d matches went on from less than they acknowledged, %d were stuck, %d were lost with no word in the log, and %d were lost to another's damage",
		result.Behind, result.Stuck, result.Unlogged, result.Spread)
}

// played is a server's folder, and what its players were told before it stopped.
type played struct {
	directory string
	matches   []*playedMatch
}

// Run plays the campaign. An error is the bench's own; broken promises are in the result.
func (d Damage) Run(ctx context.Context) (*DamageResult, error) {
	scratch, err := os.MkdirTemp("", "rejeu-damage-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	result, random := &DamageResult{Kinds: map[string]int{}}, rand.New(rand.NewPCG(d.Seed, 0))
	var original played
	for number := range d.Damages {
		if number%damagesAFolder == 0 {
			killed := number/damagesAFolder%2 == 0
			if original, err = d.play(ctx, random, filepath.Join(scratch, fmt.Sprint("played-", number)), killed); err != nil {
				return nil, err
			}
		}
		if err := d.try(ctx, random, original, filepath.Join(scratch, "copy"), result); err != nil {
			return nil, fmt.Errorf("damage %d: %w", number+1, err)
		}
	}
	return result, nil
}

// play runs matches and drafts for a few seconds. Half of them are left early enough to be put to rest.
func (d Damage) play(ctx context.Context, random *rand.Rand, directory string, killed bool) (p played, err error) {
	r, err := newTestbed(ctx, d.Setting, localcluster.Options{Hubs: 1, Flags: []string{"--rest-after=0s"}})
	if err != nil {
		return p, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	var players sync.WaitGroup
	defer players.Wait()
	late, stop := context.WithCancel(ctx)
	defer stop()
	early, leave := context.WithCancel(late)
	defer leave()
	for i, kind := range []format{rankedMatch, rankedMatch, rankedMatch, rankedMatch, trimmedMatch, trimmedMatch, untimedDraft, untimedDraft} {
		pair, err := r.newPair(ctx)
		if err != nil {
			return p, err
		}
		b, err := r.newMatch(ctx, kind, pair, random.Uint64())
		if err != nil {
			return p, err
		}
		p.matches = append(p.matches, b)
		staying := []context.Context{late, early}[i%2]
		for _, w := range b.witnesses {
			players.Go(func() { w.giveOrders(staying, orderPeriod/2) })
			players.Go(func() { _, _ = w.Run(staying) }) // It runs until it is stopped.
		}
	}
	const fewestOrders = 20
	if err := await(ctx, "every match to play", func() bool {
		return !slices.ContainsFunc(p.matches, func(b *playedMatch) bool { return b.witnesses[0].progress().orders < fewestOrders })
	}); err != nil {
		return p, err
	}
	leave()
	if err := clock.Sleep(ctx, 2*time.Second); err != nil {
		return p, err
	}
	server := r.Hubs[0]
	if killed {
		server.Kill()
	} else if err := server.Stop(); err != nil {
		return p, err
	}
	_ = os.Remove(filepath.Join(server.Folder, "control.sock")) // Only a kill leaves it, and a socket cannot be copied.
	p.directory = directory
	return p, errors.Join(os.CopyFS(directory, os.DirFS(r.directory)), os.Remove(filepath.Join(directory, "log")))
}

// try starts a server on a damaged copy of a folder, and lets every player come back.
func (d Damage) try(ctx context.Context, random *rand.Rand, original played, directory string, result *DamageResult) error {
	if err := errors.Join(os.RemoveAll(directory), os.CopyFS(directory, os.DirFS(original.directory))); err != nil {
		return err
	}
	drawn := spoilers[random.IntN(len(spoilers))]
	done, err := drawn.apply(random, filepath.Join(directory, "all1"), directory)
	if err != nil {
		return err
	}
	result.Damages++
	result.Kinds[drawn.name]++
	databaseHarmed := strings.Contains(done, "rejeu.db")
	var log bytes.Buffer
	cluster, err := localcluster.Start(ctx, localcluster.Options{Directory: directory, Hubs: 1, Closed: true, Log: &log})
	if err != nil && databaseHarmed && ctx.Err() == nil {
		d.say("%d. %s: %v", result.Damages, done, err)
		result.StartsRefused++
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", done, err)
	}
	wait := patience
	if databaseHarmed {
		wait = patience / 10
	}
	fates := make([]fate, len(original.matches))
	var returns sync.WaitGroup
	for i, b := range original.matches {
		returns.Go(func() { fates[i] = b.comeBack(ctx, cluster.Hubs[0].URL(), wait) })
	}
	returns.Wait()
	if err := errors.Join(cluster.Close(), ctx.Err()); err != nil {
		return err
	}
	before := *result
	for i, found := range fates {
		result.count(found, databaseHarmed, strings.Contains(log.String(), "match="+original.matches[i].id+" cause="))
	}
	if lost := result.SetAside + result.Rewound - before.SetAside - before.Rewound; drawn.name == flipBit.name {
		result.Spread += max(lost-1, 0)
	}
	d.say("%d. %s: %v", result.Damages, done, fates)
	if fmt.Sprint(result.Err()) != fmt.Sprint(before.Err()) {
		d.say("%s", &log)
	}
	return nil
}

func (result *DamageResult) count(found fate, databaseHarmed, logged bool) {
	result.Matches++
	switch {
	case found == whole:
		result.Whole++
	case found == behind:
		result.Behind++
	case found == setAside:
		result.SetAside++
	case found == rewound:
		result.Rewound++
	case databaseHarmed:
		result.Unserved++
	default:
		result.Stuck++
	}
	if (found == setAside || found == rewound) && !logged {
		result.Unlogged++
	}
}
