package job

import "bytes"

// An Extract takes one or more values out of a record.
type Extract struct {
	Traits
	Names []string

	// Take adds a value to values for each of the names, in order.
	Take func(values *Values, src []byte) error
}

// Values are the results of an [Extract] for one record.
type Values struct {
	Data []byte // all of them, end to end
	ends []valueEnd
}

type valueEnd struct {
	end     int
	present bool
}

// End makes the next value of what has been appended to Data since the last.
// Absent is not empty: it is null in JSON.
func (v *Values) End(present bool) { v.ends = append(v.ends, valueEnd{len(v.Data), present}) }

// At returns a value by its number, from 0.
func (v *Values) At(i int) (value []byte, present bool) {
	start := 0
	if i > 0 {
		start = v.ends[i-1].end
	}
	return v.Data[start:v.ends[i].end], v.ends[i].present
}

// Values returns the values of one record. They last until the next use of s.
func (e Extract) Values(src []byte, s *State) (*Values, error) {
	s.values.Data, s.values.ends = s.values.Data[:0], s.values.ends[:0]
	return &s.values, e.Take(&s.values, src)
}

// AppendText implements [Job]. It puts tabs between the values.
func (e Extract) AppendText(dst, src []byte, s *State) ([]byte, error) {
	values, err := e.Values(src, s)
	switch {
	case !Stands(err):
		return dst, err
	case len(e.Names) == 1:
		return append(dst, values.Data...), err
	case bytes.IndexByte(values.Data, '\t') >= 0 || bytes.IndexByte(values.Data, '\n') >= 0 || bytes.IndexByte(values.Data, '\r') >= 0:
		return dst, &Fault{Problem: "a value has a tab or a line break, which would shift the others", Hint: "use {--json}"}
	}
	for i := range e.Names {
		value, _ := values.At(i)
		dst = append(append(dst, value...), '\t')
	}
	return dst[:len(dst)-1], err
}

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
