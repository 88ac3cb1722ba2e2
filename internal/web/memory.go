package web

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/percent/percent/internal/call"
)

// These figures and maxConnections keep the server under 512 MiB.
const (
	// MemoryTarget is the soft limit that the server's process should give the garbage collector.
	MemoryTarget = 320 << 20

	shortBody       = 32 << 10 // a body up to this length is read without asking
	bodiesBudget    = 24 << 20 // for the longer bodies that are arriving or waiting
	shortWorkBudget = 32 << 20
	longWorkBudget  = 192 << 20

	// An operation is taken to need workFactor times its request, within these bounds.
	// Those that come near the factor refuse an input of over 1 MiB.
	workFactor = 160
	minWork    = 256 << 10
	maxWork    = 160 << 20

	// patience is how long a request waits for its share.
	patience = 30 * time.Second
)

// memory is what the requests in progress share. Short requests have a budget
// of their own, so that they never wait behind long ones.
type memory struct{ bodies, shortWork, longWork *semaphore.Weighted }

func newMemory() *memory {
	return &memory{
		bodies:    semaphore.NewWeighted(bodiesBudget),
		shortWork: semaphore.NewWeighted(shortWorkBudget),
		longWork:  semaphore.NewWeighted(longWorkBudget),
	}
}

// reserveWork waits for the memory that answering a body of the given length can take.
func (m *memory) reserveWork(ctx context.Context, held *share, length int) *call.Problem {
	budget := m.shortWork
	if length > shortBody {
		budget = m.longWork
	}
	return held.take(ctx, budget, min(minWork+workFactor*length, maxWork))
}

// A share is the part of a budget that one request holds. The zero value holds nothing.
type share struct {
	budget *semaphore.Weighted
	size   int
}

// take waits for size bytes of the budget. It gives up as soon as the client has left.
func (s *share) take(ctx context.Context, budget *semaphore.Weighted, size int) *call.Problem {
	if !budget.TryAcquire(int64(size)) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if budget.Acquire(ctx, int64(size)) != nil {
			return newProblem(http.StatusServiceUnavailable, "the server is busy with other requests; try again")
		}
	}
	*s = share{budget, size}
	return nil
}

// shrink gives back all but size bytes.
func (s *share) shrink(size int) {
	if size < s.size {
		s.budget.Release(int64(s.size - size))
		s.size = size
	}
}

func (s *share) release() { s.shrink(0) }
