package playback

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/replay"
)

// costing makes a service in which every turn costs the same.
func costing(cost time.Duration, processors int) *Service {
	var used atomic.Int64
	return New(replay.NewGames(testgame.RealTime), counting, spare.New(spare.Machine{
		Processors:  processors,
		ProcessTime: func() time.Duration { return time.Duration(used.Load() / 2) },
		ThreadTime:  func() time.Duration { return time.Duration(used.Add(int64(cost))) },
	}))
}

func TestAnUploadIsJudgedByItsWorkAndNotByItsWait(t *testing.T) {
	for cost, want := range map[time.Duration]error{time.Second: nil, simulationLimit / 4: replay.ErrOversized} {
		synctest.Test(t, func(t *testing.T) {
			service, began := costing(cost, 1), time.Now()
			who := spare.Player{Address: "a"}
			_, _, err := service.Verify(t.Context(), who, func() (*replay.Replay, error) {
				time.AfterFunc(2*simulationLimit, service.Spare.Ask(who).Cancel)
				return counting(t.Context(), "")
			})
			if waited := time.Since(began); !errors.Is(err, want) || waited < simulationLimit {
				t.Errorf("with turns of %v, after %v: %v", cost, waited, err)
			}
		})
	}
}

func TestUploadsWaitForAPlaceAndAnAddressHoldsOnlyOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, resume := costing(0, 100), make(chan struct{})
		var reading atomic.Int64
		var uploads sync.WaitGroup
		upload := func(ctx context.Context, address string, want error) {
			uploads.Go(func() {
				if _, _, err := service.Verify(ctx, spare.Player{Address: address}, func() (*replay.Replay, error) {
					reading.Add(1)
					<-resume
					return counting(ctx, "")
				}); !errors.Is(err, want) {
					t.Errorf("from %s: %v", address, err)
				}
			})
			synctest.Wait()
		}
		for range uploadsAtOnce {
			upload(t.Context(), "hog", nil)
		}
		if reading.Load() != 1 {
			t.Errorf("one address holds %d places", reading.Load())
		}
		for i := range 2 * uploadsAtOnce {
			upload(t.Context(), fmt.Sprint(i), nil)
		}
		cut, cancel := context.WithCancel(t.Context())
		upload(cut, "cut off", context.Canceled)
		upload(t.Context(), "cut off", nil)
		cancel()
		if synctest.Wait(); reading.Load() != uploadsAtOnce {
			t.Errorf("%d uploads are in memory", reading.Load())
		}
		close(resume)
		uploads.Wait()
	})
}

func TestWatchingAndTakingOverWaitForSpareTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, who := costing(0, 1), spare.Player{Address: "a"}
		defer service.Close()
		if _, _, err := service.Moment(t.Context(), who, "a", length); err != nil {
			t.Fatal(err)
		}
		synctest.Wait()
		defer service.Spare.Ask(who).Cancel()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var jobs sync.WaitGroup
		for name, job := range map[string]func() error{
			"a takeover": func() error { _, _, err := service.Moment(ctx, who, "a", 1); return err },
			"a viewer":   func() error { return service.Show(ctx, Start{Viewer: who, Replay: "a"}, nil, nil) },
		} {
			jobs.Go(func() {
				if err := job(); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("%s: %v", name, err)
				}
			})
		}
		jobs.Wait()
	})
}
