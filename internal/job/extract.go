package job

import "github.com/percent/percent/internal/kernel"

// An Extract takes one or more values out of a record.
type Extract struct {
	Traits
	Names []string

	// Take appends a value to dst for each of the names, in order, and notes where each ends.
	Take func(dst, src []byte, ends []End) ([]byte, error)
}

// An End is where in its buffer a value ends. Absent is not empty: it is null in JSON.
type End struct {
	Offset  int
	Present bool
}

// Values are the results of an [Extract] for one record.
type Values struct {
	data []byte // all of them, end to end
	ends []End
}

// At returns a value by its number, from 0.
func (v *Values) At(i int) (value []byte, present bool) {
	start := 0
	if i > 0 {
		start = v.ends[i-1].Offset
	}
	return v.data[start:v.ends[i].Offset], v.ends[i].Present
}

func (v *Values) room(n int) []End {
	if len(v.ends) != n {
		v.ends = make([]End, n)
	}
	return v.ends
}

// Values returns the values of one record. They last until the next use of s.
func (e Extract) Values(src []byte, s *State) (_ *Values, err error) {
	s.values.data, err = e.Take(s.values.data[:0], src, s.values.room(len(e.Names)))
	return &s.values, err
}

// AppendText implements [Job]. It puts tabs between the values.
func (e Extract) AppendText(dst, src []byte, s *State) ([]byte, error) {
	if len(e.Names) == 1 {
		return e.Take(dst, src, s.values.room(1))
	}
	values, err := e.Values(src, s)
	if !Stands(err) {
		return dst, err
	}
	if kernel.Span(values.data, insideColumn) < len(values.data) {
		return dst, &Fault{Problem: "a value has a tab or a line break, which would shift the others", Hint: "use {--json}"}
	}
	for i := range e.Names {
		value, _ := values.At(i)
		dst = append(append(dst, value...), '\t')
	}
	return dst[:len(dst)-1], err
}

var insideColumn = kernel.NewClass(func(c byte) bool { return c != '\t' && c != '\n' && c != '\r' })

// AppendJSON implements [Job]. One value is written as a [Transform] would write it, and several as a list.
func (e Extract) AppendJSON(dst, src []byte, s *State) ([]byte, error) {
	values, err := e.Values(src, s)
	switch {
	case !Stands(err):
		return dst, err
	case len(e.Names) == 1:
		return append(values.appendField(append(dst, '{'), 0), '}'), err
	}
	dst = append(dst, `{"outputs":[`...)
	for i, name := range e.Names {
		dst = append(AppendField(append(dst, '{'), "name", name), ',')
		dst = append(values.appendField(dst, i), "},"...)
	}
	return append(CloseArray(dst), '}'), err
}

func (v *Values) appendField(dst []byte, i int) []byte {
	if value, present := v.At(i); present {
		return AppendField(dst, OutputField, value)
	}
	return AppendNullField(dst, OutputField)
}
