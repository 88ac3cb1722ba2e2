package job

import (
	"cmp"

	"github.com/go-json-experiment/json"

	"github.com/percent/percent/internal/render"
)

// A Report says something about a record.
type Report struct {
	Traits
	Describe Describer
}

// A Describer returns a struct with JSON tags, which may point into src. The struct
// may also be a [Renderer], a [Verdict], a [Placer] or a [JSONAppender].
type Describer func(src []byte) (any, error)

// A Renderer is a report with a form for people. Without one, a report is printed as JSON.
type Renderer interface {
	// Render appends text with no last newline. It must make the user's text safe for a terminal.
	Render(dst []byte, style render.Style) []byte
}

// A Verdict is a report that answers yes or no. After a no, the command's status is 1.
type Verdict interface{ Holds() bool }

// A Placer is a [Verdict] whose no names the file and the line that it is about.
type Placer interface{ SetPlace(Place) }

// A JSONAppender is a report that is made in bulk, and so writes its JSON without reflection.
type JSONAppender interface{ AppendJSON(dst []byte) []byte }

// A Shaped is a [JSONAppender] whose own fields do not show what it writes. Shape
// returns a struct whose JSON tags do, for the API's description.
type Shaped interface{ Shape() any }

// AppendText implements [Job]. What it appends is safe for a terminal, if s has one.
func (r Report) AppendText(dst, src []byte, s *State) ([]byte, error) {
	report, err := r.describe(src, s)
	if !Stands(err) {
		return dst, err
	}
	if renderer, ok := report.(Renderer); ok {
		return renderer.Render(dst, s.Style), err
	}
	out, failure := AppendReport(dst, report)
	if s.Style.Terminal {
		out = render.MakeJSONInert(out, len(dst))
	}
	return out, cmp.Or(failure, err)
}

// AppendJSON implements [Job].
func (r Report) AppendJSON(dst, src []byte, s *State) ([]byte, error) {
	report, err := r.describe(src, s)
	if !Stands(err) {
		return dst, err
	}
	dst, failure := AppendReport(dst, report)
	return dst, cmp.Or(failure, err)
}

func (r Report) describe(src []byte, s *State) (any, error) {
	report, err := r.Describe(src)
	if !Stands(err) {
		return nil, err
	}
	if verdict, ok := report.(Verdict); ok && !verdict.Holds() {
		s.Noes++
		if placer, ok := report.(Placer); ok && s.Place.File != "" {
			placer.SetPlace(s.Place)
		}
	}
	return report, err
}

// AppendReport appends a report as one line of JSON, with no newline. It fails
// if a string is not UTF-8: see [TextOrBase64].
func AppendReport(dst []byte, report any) ([]byte, error) {
	if appender, ok := report.(JSONAppender); ok {
		return appender.AppendJSON(dst), nil
	}
	text, err := json.Marshal(report)
	return append(dst, text...), err
}
