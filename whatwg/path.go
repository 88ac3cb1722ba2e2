package whatwg

import (
	"bytes"
	"slices"
	"strings"

	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/kernel"
)

// readPath reads n bytes as segments, to follow those that the path has already.
func (p *parser) readPath(n int) {
	start := p.url.path
	if p.kind == generic && n == 0 {
		return
	}
	if !p.isSlash(0) {
		p.insert("/")
	}
	if own := p.rest()[:n]; kernel.Span(own, pathBytes) == n {
		p.keep(n)
	} else if p.escape(n, path); p.kind != generic && strings.Contains(own, `\`) {
		p.flush()
		turnBackslashes(p.buf[start:])
	}
	p.removeDots(start)
}

func turnBackslashes(path []byte) {
	for i := bytes.IndexByte(path, '\\'); i < len(path); i++ {
		if path[i] == '\\' {
			path[i] = '/'
		}
	}
}

// removeDots finishes the path that was written from start.
func (p *parser) removeDots(start int) {
	const guard = "/."
	written, rule := p.output(start), dots.Browser
	if p.kind == file {
		rule = dots.BrowserFile
	}
	// Without an authority, a path that starts with "//" would be read as one, so
	// "/." goes before it. A canonical input has that already.
	mayNeedGuard := !p.url.hasAuthority()
	if mayNeedGuard && strings.HasPrefix(written, guard+"//") && !dots.Has(written[len(guard):], rule) {
		p.url.path += len(guard)
		return
	}
	hasPipeDrive := p.kind == file && strings.HasSuffix(driveOf(written), "|")
	if hasPipeDrive || dots.Has(written, rule) {
		p.flush()
		p.buf = dots.Append(p.buf[:start], p.buf[start:], rule)
	}
	if mayNeedGuard && strings.HasPrefix(p.output(start), "//") {
		p.flush()
		p.buf = slices.Insert(p.buf, start, []byte(guard)...)
		p.url.path += len(guard)
	}
}

// inheritedPath returns the segments of a base's path that the input comes after.
func (p *parser) inheritedPath(base string) string {
	drive := ""
	if p.kind == file {
		if p.startsWithDrive() {
			return ""
		}
		drive = driveOf(base)
	}
	if p.isSlash(0) {
		return drive
	}
	return base[:max(strings.LastIndexByte(base, '/'), len(drive))]
}

func (p *parser) startsWithDrive() bool {
	start := 0
	if p.isSlash(0) {
		start++
	}
	end := start + len("C:")
	return end <= len(p.rest()) && dots.IsDrive(p.rest()[start:end]) && (p.endsPath(end) || p.isSlash(end))
}

// driveOf returns the first segment of a rooted path, with its slash, if it is
// a drive letter.
func driveOf(path string) string {
	if dots.StartsWithDrive(path) {
		return path[:len("/C:")]
	}
	return ""
}

// readOpaquePath reads a path that has no segments, as in "mailto:a@example.com".
func (p *parser) readOpaquePath() {
	p.url.path = p.len()
	p.keep(kernel.Span(p.rest(), opaquePathBytes))
	if !p.endsPath(0) {
		p.escape(kernel.Span(p.rest(), untilQuery), opaque)
	}
	// A last space is escaped so that it would outlive the query and fragment.
	if p.len() > p.url.path && p.input[p.read-1] == ' ' {
		p.flush()
		p.buf = append(p.buf[:len(p.buf)-1], "%20"...)
	}
}
