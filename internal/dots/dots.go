// Package dots removes the "." and ".." segments of a path, for RFC 3986 and
// for the URL Standard.
package dots

import "github.com/percent/percent/internal/kernel"

// A Rule says whose idea of a dot segment applies.
type Rule uint8

const (
	// RFC3986 is remove_dot_segments (section 5.2.4): only a literal dot counts.
	RFC3986 Rule = iota
	// Browser is the URL Standard's path state, where "%2e" is a dot too.
	Browser
	// BrowserFile is Browser for a file URL: a leading drive letter is written
	// with a colon, and ".." does not remove it.
	BrowserFile
)

var anyByte = kernel.NewClass(func(byte) bool { return true })

// Append appends path to dst without its dot segments, in linear time.
//
// What is appended is never longer than path and is written no faster than path
// is read, so Append(buf[:n], buf[n:], rule) works in place. A rootless path is
// treated as RFC 3986 says, which can root it: "a/../b" gives "/b".
func Append[T kernel.Text](dst []byte, path T, rule Rule) []byte {
	root, floor := len(dst), len(dst) // ".." removes nothing before floor
	for len(path) > 0 && path[0] != '/' {
		end := segmentEnd(path, 0)
		if Count(path[:end], rule) == 0 {
			dst, path = append(dst, path[:end]...), path[end:]
			break
		}
		path = path[min(end+1, len(path)):]
	}
	for len(path) > 0 {
		slash, end, n := next(path, rule)
		dst = append(dst, path[:slash]...)
		if rule == BrowserFile && floor == root && StartsWithDrive(dst[root:]) {
			floor += len("/C:")
			dst[floor-1] = ':'
		}
		if n == 2 {
			dst = dropSegment(dst, floor)
		}
		if path = path[end:]; n > 0 && len(path) == 0 {
			dst = append(dst, '/')
		}
	}
	return dst
}

// Has reports whether path holds a dot segment.
func Has[T kernel.Text](path T, rule Rule) bool {
	if len(path) > 0 && mayStartDots(path) && Count(path[:shortSegmentEnd(path, 0)], rule) > 0 {
		return true
	}
	_, _, n := next(path, rule)
	return n > 0
}

// next finds the first dot segment that follows a slash. It returns the offsets
// of that slash and of the segment's end, and the segment's [Count]. If there
// is none, both offsets are len(path).
func next[T kernel.Text](path T, rule Rule) (slash, end, n int) {
	for {
		start := end + kernel.SpanPath(path[end:], anyByte)
		if start == len(path) {
			return start, start, 0
		}
		if end = start + 1; mayStartDots(path[start:]) {
			end = shortSegmentEnd(path, start)
			if n = Count(path[start:end], rule); n > 0 {
				return start - 1, end, n
			}
		}
	}
}

// mayStartDots rules out most of the segments that start with an escape. rest is not empty.
func mayStartDots[T kernel.Text](rest T) bool {
	return rest[0] == '.' || len(rest) > 1 && rest[0] == '%' && rest[1] == '2'
}

// shortSegmentEnd stops one byte past the longest dot segment, which settles whether this is one.
func shortSegmentEnd[T kernel.Text](path T, start int) int {
	return segmentEnd(path[:min(len(path), start+len("%2e%2e")+1)], start)
}

// Count returns 1 if segment is ".", 2 if it is "..", and otherwise 0.
func Count[T kernel.Text](segment T, rule Rule) int {
	n := 0
	for ; len(segment) > 0; n++ {
		switch {
		case n == 2:
			return 0
		case segment[0] == '.':
			segment = segment[1:]
		case rule != RFC3986 && len(segment) >= 3 && segment[0] == '%' && segment[1] == '2' && segment[2]|0x20 == 'e':
			segment = segment[3:]
		default:
			return 0
		}
	}
	return n
}

// IsDrive reports whether segment is a Windows drive letter, as "C:" or "c|".
func IsDrive[T kernel.Text](segment T) bool {
	return len(segment) == 2 && (segment[0]|0x20)-'a' < 26 && (segment[1] == ':' || segment[1] == '|')
}

// StartsWithDrive reports whether the first segment of a rooted path is a drive letter.
func StartsWithDrive[T kernel.Text](path T) bool {
	const end = len("/C:")
	return len(path) >= end && IsDrive(path[1:end]) && (len(path) == end || path[end] == '/')
}

func segmentEnd[T kernel.Text](path T, i int) int {
	for i < len(path) && path[i] != '/' {
		i++
	}
	return i
}

// dropSegment removes the last segment of dst[floor:] and the slash before it.
func dropSegment(dst []byte, floor int) []byte {
	for len(dst) > floor {
		last := dst[len(dst)-1]
		if dst = dst[:len(dst)-1]; last == '/' {
			break
		}
	}
	return dst
}
