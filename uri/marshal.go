package uri

// AppendText appends the text to dst. It never fails.
func (u URI) AppendText(dst []byte) ([]byte, error) { return append(dst, u.layout.text...), nil }

// MarshalText returns the text. It never fails.
func (u URI) MarshalText() ([]byte, error) { return u.AppendText(nil) }

// UnmarshalText sets u to what [Parse] makes of text, or leaves it alone and
// returns the error.
func (u *URI) UnmarshalText(text []byte) error { return u.set(string(text)) }

// AppendBinary is [URI.AppendText].
func (u URI) AppendBinary(dst []byte) ([]byte, error) { return u.AppendText(dst) }

// MarshalBinary is [URI.MarshalText].
func (u URI) MarshalBinary() ([]byte, error) { return u.MarshalText() }

// UnmarshalBinary is [URI.UnmarshalText].
func (u *URI) UnmarshalBinary(data []byte) error { return u.UnmarshalText(data) }

func (u *URI) set(text string) error {
	parsed, err := Parse(text)
	if err == nil {
		*u = parsed
	}
	return err
}
