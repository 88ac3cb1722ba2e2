package ops

// A caller is embedded in the options of an operation that can take seconds, so
// that it can stop once nobody waits for it.
type caller struct{ left <-chan struct{} }

func (c *caller) watch(left <-chan struct{}) { c.left = left }

// StopWhen lets the job that is prepared from options cut its work short once left
// is closed. Its result then means nothing.
func StopWhen(options any, left <-chan struct{}) {
	if c, ok := options.(interface{ watch(<-chan struct{}) }); ok {
		c.watch(left)
	}
}

func (c caller) hasLeft() bool {
	if c.left == nil {
		return false // as for the command, which this keeps fast
	}
	select {
	case <-c.left:
		return true
	default:
		return false
	}
}

// whileWaiting returns a matcher that does no more work once the caller has left.
func (c caller) whileWaiting(matches func(key string) bool) func(key string) bool {
	if c.left == nil {
		return matches
	}
	return func(key string) bool { return !c.hasLeft() && matches(key) }
}
