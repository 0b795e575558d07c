package httpd

import (
	"maps"
	"math"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
)

// Limit lets a caller act Burst times at once, then once more for each Every that passes. Routes
// whose limits have the same name share them. Each process counts on its own.
type Limit struct {
	Name  string
	Burst int
	Every time.Duration
	// ByAddress counts players by network address, as strangers always are.
	ByAddress bool
}

// Requests is the limit that all routes share.
var Requests = Limit{Name: "requests", Burst: 600, Every: 20 * time.Millisecond}

// ErrRateLimited refuses a caller who is past a limit.
var ErrRateLimited = fault.TooMany("rateLimited", "too many tries: wait {seconds} s")

// Spend counts one action of the caller against a limit, or refuses it.
func (req *Request) Spend(limit Limit) error {
	if req.User.ID != "" && !limit.ByAddress {
		return req.SpendFor(limit, string(req.User.ID))
	}
	return req.SpendFor(limit, req.Address())
}

// Address names the network address that a request comes from.
func (req *Request) Address() string {
	address := req.router.clientAddress(req.Request)
	if address.Is6() {
		const subscriberBits = 64 // one subscriber holds all the addresses of such a prefix
		network, _ := address.Prefix(subscriberBits)
		address = network.Addr()
	}
	return address.String()
}

// SpendFor counts one action against any subject's limit, or refuses it.
func (req *Request) SpendFor(limit Limit, subject string) error {
	if limit.Burst == 0 {
		return nil
	}
	wait := req.router.limiter.spend(limit, subject)
	if wait <= 0 {
		return nil
	}
	seconds := int(math.Ceil(wait.Seconds()))
	req.reply.Header().Set("Retry-After", strconv.Itoa(seconds))
	return ErrRateLimited.With("seconds", seconds)
}

// limiter keeps a token bucket for each limit and subject.
type limiter struct {
	clock   clock.Clock
	mutex   sync.Mutex
	buckets map[[2]string]*rate.Limiter
	pruneAt int
}

func newLimiter(now clock.Clock) *limiter {
	return &limiter{clock: now, buckets: map[[2]string]*rate.Limiter{}}
}

func (l *limiter) spend(limit Limit, subject string) (wait time.Duration) {
	now, key := l.clock.Now(), [2]string{limit.Name, subject}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	// Pruning each time the table has doubled costs each caller a constant.
	if len(l.buckets) > l.pruneAt {
		maps.DeleteFunc(l.buckets, func(_ [2]string, bucket *rate.Limiter) bool { return bucket.TokensAt(now) >= float64(bucket.Burst()) })
		l.pruneAt = 2*len(l.buckets) + 1024
	}
	if l.buckets[key] == nil {
		l.buckets[key] = rate.NewLimiter(rate.Every(limit.Every), limit.Burst)
	}
	reservation := l.buckets[key].ReserveN(now, 1)
	wait = reservation.DelayFrom(now)
	if wait > 0 {
		reservation.CancelAt(now)
	}
	return wait
}
