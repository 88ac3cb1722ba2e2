package records

import "runtime"

// maxGarbage is how far the heap may grow past what is live.
const maxGarbage = 8 << 20

// maxSkip is the most blocks that pass without a look at the heap.
const maxSkip = 63

// A sweeper bounds the garbage that a job leaves. The collector runs beside the
// workers, and on a busy machine they outrun it by tens of megabytes.
//
// A look at the heap stops all workers for a moment, so it is rare for a job
// that allocates little. Package runtime/metrics would slow every start-up.
type sweeper struct {
	stats   runtime.MemStats
	live    uint64 // about what the last collection left
	skip    int    // how many blocks pass between two looks
	skipped int    // how many have since the last
}

// sweep waits for a collection if one is due. The worker whose turn it is calls
// it, so the others soon wait too.
func (s *sweeper) sweep() {
	s.skipped++
	if s.skipped <= s.skip {
		return
	}
	allocated := s.stats.TotalAlloc
	runtime.ReadMemStats(&s.stats)
	s.skipped = 0
	if s.stats.TotalAlloc-allocated < maxGarbage/4 {
		s.skip = min(2*s.skip+1, maxSkip)
	} else {
		s.skip /= 4
	}
	s.live = min(s.live, s.stats.HeapAlloc)
	if s.stats.HeapAlloc > s.live+max(maxGarbage, s.live/2) {
		runtime.GC()
		runtime.ReadMemStats(&s.stats)
		s.live = s.stats.HeapAlloc
	}
}
