package records

import (
	"errors"
	"io"
	"slices"
)

// errLong means that a record does not fit in the buffer.
var errLong = errors.New("the record is longer than the buffer")

// A splitter cuts a stream at the ends of records. It returns as soon as it has
// a whole one, so that a slow stream is answered line by line.
type splitter struct {
	src    io.Reader
	framer framer

	pending []byte // read, and not yet returned
	err     error  // what follows pending
	tail    []byte // holds the start of a record between two blocks
}

// next adds to the start of a record that buf holds, up to its capacity, and
// returns the whole records. With [errLong] it returns the full buffer, with
// io.EOF all that was left, and with any other error nothing: a record that a
// failure has cut short is not a record.
func (s *splitter) next(buf []byte) (block []byte, err error) {
	for len(buf) < cap(buf) {
		seen := len(buf)
		n, err := s.Read(buf[seen:min(cap(buf), seen+blockLen)])
		if errors.Is(err, io.EOF) {
			return buf, err
		} else if err != nil {
			return nil, err
		}
		buf = buf[:seen+n]
		if n == 0 {
			continue
		}
		if end := s.framer.cut(buf, seen); end > 0 {
			s.unread(buf[end:])
			return buf[:end], nil
		}
	}
	return buf, errLong
}

// Read returns an error only with no bytes.
func (s *splitter) Read(p []byte) (n int, err error) {
	if len(s.pending) > 0 {
		n = copy(p, s.pending)
		s.pending = s.pending[n:]
	} else if s.err == nil {
		n, s.err = s.src.Read(p)
	}
	if n == 0 {
		return 0, s.err
	}
	return n, nil
}

// unread makes a copy of data the next that is read.
func (s *splitter) unread(data []byte) {
	if len(s.pending) > 0 {
		s.pending = slices.Concat(data, s.pending)
		return
	}
	s.tail = append(s.tail[:0], data...)
	s.pending = s.tail
}
