package records

import (
	"bytes"
	"io"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/table"
)

// A Separated is a [Framing] in which one byte ends each record.
type Separated uint8

// The separated framings.
const (
	Lines     Separated = iota // text, whose lines end in LF or CRLF
	KeptLines                  // the same, but a record has its line end, and a byte-order mark is copied
	NUL                        // bytes, with a zero after each record
)

func (s Separated) open(in *input, src io.Reader) (io.Reader, framer, error) {
	f := &separatedFramer{kind: s}
	if s != NUL {
		text, marked, err := OpenText(src)
		if err != nil {
			return nil, nil, err
		}
		if marked && s == KeptLines {
			if _, err := io.WriteString(in.Out, byteOrderMark); err != nil {
				return nil, nil, &WriteError{err}
			}
		}
		src, f.separator = text, '\n'
	}
	f.refusesRows = s == Lines && in.traits.Reads == job.URL
	if codec, ok := in.Job.(job.Codec); ok && !in.Style.Terminal {
		f.block = codec.Block(f.separator)
	}
	return src, f, nil
}

type separatedFramer struct {
	kind        Separated
	separator   byte
	block       job.Func // if the job can take a block at once
	refusesRows bool     // the job takes URLs, so a line that is a table's row is an error

	hasEnd  bool // whether any record has had its separator
	firstCR int  // the offset after the first CR that has text after it, while there has been no LF
}

func (f *separatedFramer) cut(data []byte, seen int) int {
	if bytes.IndexByte(data[seen:], f.separator) < 0 { // unlike the search from the end, this one has vectors
		if f.kind == Lines && !f.hasEnd && f.firstCR == 0 {
			from := max(seen-1, 0)
			if i := bytes.IndexByte(data[from:len(data)-1], '\r'); i >= 0 {
				f.firstCR = from + i + 1
			}
		}
		return 0
	}
	f.hasEnd = true
	return bytes.LastIndexByte(data, f.separator) + 1
}

func (f *separatedFramer) claim(_ *worker, block []byte) int { return f.lines(block) }
func (f *separatedFramer) lines(block []byte) int            { return bytes.Count(block, []byte{f.separator}) }

func (f *separatedFramer) doubt() *job.Fault {
	if f.hasEnd || f.firstCR == 0 {
		return nil
	}
	return &job.Fault{
		Offset:   int64(f.firstCR - 1),
		Problem:  "the input has a CR but no LF, so it was read as one line",
		Hint:     crHint,
		Severity: job.Warning,
	}
}

const crHint = `if each CR ends a line, pass the input through tr '\r' '\n'`

func (f *separatedFramer) answer(w *worker, block []byte) {
	if len(block) == 0 {
		return
	}
	if block[len(block)-1] != f.separator {
		if f.kind == KeptLines {
			w.state.Place.Line++
			w.answer(block) // the last block holds no more than the last line
			return
		}
		block, w.lines = append(block, f.separator), w.lines+1
	}
	hasCR := f.kind == Lines && bytes.IndexByte(block, '\r') >= 0
	if hasCR {
		block = kernel.UnixLines(block)
	}
	if f.block != nil && f.answerAtOnce(w, block) {
		return
	}
	if f.refusesRows && w.state.Place.Line == 0 && table.IsURLHeader(block[:bytes.IndexByte(block, '\n')]) {
		// The rows below would pass for URLs, so even a run that keeps going stops.
		w.fatal = &RecordError{w.input.name, 1, &job.Fault{Problem: "the line is a table's header", Hint: "name the URL's column with {--format} csv and {--field}"}}
		return
	}
	mostlyPlain := w.input.writesPlainLines && (!f.refusesRows || !hasRowMarks(block, hasCR))
	for len(block) > 0 {
		if mostlyPlain {
			block = w.answerPlainLines(block)
			if len(block) == 0 {
				return
			}
		}
		end := bytes.IndexByte(block, f.separator) + 1
		w.state.Place.Line++
		if !f.answerRecord(w, block[:end]) {
			return
		}
		block = block[end:]
	}
}

// hasRowMarks reports whether a block has a control character that [refuseRow] looks for.
func hasRowMarks(block []byte, mayHaveCR bool) bool {
	has := func(c byte) bool { return bytes.IndexByte(block, c) >= 0 }
	return has('\t') || has(0) || mayHaveCR && has('\r')
}

// startsPlainly reports whether a line that starts with c can be neither blank, nor quoted, nor JSON.
func startsPlainly(c byte) bool { return '"' < c && c < '{' }

// answerPlainLines is [worker.answer] for the run of lines that are short, and
// neither blank nor a table's rows. It returns the rest of the block, or nil to stop.
func (w *worker) answerPlainLines(block []byte) []byte {
	for len(block) > 0 && startsPlainly(block[0]) {
		end, start := bytes.IndexByte(block, '\n'), len(w.out)
		if end > largeRecord || start > maxHeldOutput {
			break
		}
		w.state.Place.Line++
		var err error
		w.out, err = w.text(w.out, block[:end:end])
		if err == nil {
			w.totals.Records++
			w.totals.BytesIn += int64(end)
			w.totals.BytesOut += int64(len(w.out) - start)
			w.out = append(w.out, '\n')
		} else if !w.conclude(block[:end], start, err) {
			return nil
		}
		block = block[end+1:]
	}
	return block
}

// answerRecord answers a record that comes with its separator, and reports whether to carry on.
func (f *separatedFramer) answerRecord(w *worker, record []byte) bool {
	if end := len(record) - 1; f.kind != KeptLines {
		record = record[:end:end]
	}
	if f.kind == Lines && w.input.traits.Reads != job.Data {
		record = bytes.TrimPrefix(record, []byte(byteOrderMark)) // cat leaves each file's mark
	}
	if isBlank(record, w.input.traits.Reads) {
		return w.blank()
	}
	if f.refusesRows {
		if fault := refuseRow(record); fault != nil {
			return w.refuse(held(record), fault)
		}
	}
	return w.answer(record)
}

var noRowMark = kernel.NewClass(func(c byte) bool { return c != '\t' && c != '\r' && c != 0 })

// refuseRow returns a fault for a line that holds more than a URL. To take it for
// one would change or drop the other cells.
func refuseRow(line []byte) *job.Fault {
	const hint = "name the URL's column with {--format} and {--field}"
	text := bytes.TrimSpace(line)
	start := cap(line) - cap(text) // of text in line
	switch i := kernel.Span(text, noRowMark); {
	case bytes.HasPrefix(text, []byte(`{"`)):
		return &job.Fault{Offset: int64(start), Problem: "the line is JSON, not a URL", Hint: "name the URL's key with {--format} jsonl and {--field}"}
	case bytes.HasPrefix(text, []byte(`"`)):
		return &job.Fault{Offset: int64(start), Problem: "the line starts with a quote, as a table's row does", Hint: hint}
	case i == len(text):
		return nil
	case text[i] == 0:
		return &job.Fault{Offset: int64(start + i), Problem: "the line has a NUL", Hint: "use -0 if that ends each record; save UTF-16 with a byte-order mark, and unpack a tar file"}
	case text[i] == '\t':
		return &job.Fault{Offset: int64(start + i), Problem: "the line has a tab, as a table's row does", Hint: hint}
	default:
		return &job.Fault{Offset: int64(start + i), Problem: "the line has a CR inside it", Hint: crHint}
	}
}
