package records

import "runtime"

// maxGarbage is how far the heap may grow past what is live.
const maxGarbage = 8 << 20

// A sweeper bounds the garbage that a job leaves. The collector runs beside the
// workers, and on a busy machine they outrun it by tens of megabytes.
//
// A look at the heap stops all workers for a moment, so it is rare for a job
// that allocates little. Package runtime/metrics would slow every start-up.
type sweeper struct {
	stats         runtime.MemStats
	live          uint64 // about what the last collection left
	skipped, skip int    // blocks between two looks
}

// sweep waits for a collection if one is due. The worker whose turn it is calls
// it, so the others soon wait too.
func (s *sweeper) sweep() {
	if s.skipped++; s.skipped <= s.skip {
		return
	}
	allocated := s.stats.TotalAlloc
	runtime.ReadMemStats(&s.stats)
	if s.skipped = 0; s.stats.TotalAlloc-allocated < maxGarbage/4 {
		s.skip = min(2*s.skip+1, 63)
	} else {
		s.skip /= 4
	}
	if s.live = min(s.live, s.stats.HeapAlloc); s.stats.HeapAlloc > s.live+max(maxGarbage, s.live/2) {
		runtime.GC()
		runtime.ReadMemStats(&s.stats)
		s.live = s.stats.HeapAlloc
	}
}
