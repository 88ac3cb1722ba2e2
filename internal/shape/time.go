package shape

import (
	"reflect"
	"strconv"
	"strings"
	"time"
)

// isTime reports whether t is time.Time, a type defined from it with no text
// methods of its own, or a wrapper of one whose tags say how to write it.
func isTime(t reflect.Type, format Format, hasText bool) bool {
	plain := reflect.TypeFor[time.Time]()
	if t == plain || t.Kind() != reflect.Struct {
		return t == plain
	}
	wraps := t.NumField() == 1 && t.Field(0).Anonymous && t.Field(0).Type == plain
	return t.ConvertibleTo(plain) && !hasText || wraps && (format.layout != "" || format.unixUnit != 0)
}

// timeIn returns the time in a value of the kind Time.
func timeIn(v reflect.Value) time.Time {
	if t, ok := reflect.TypeAssert[time.Time](v); ok {
		return t
	}
	return *timeAt(addressOf(v))
}

func timeAt(pointer reflect.Value) *time.Time {
	if v := pointer.Elem(); v.NumField() == 1 {
		pointer = v.Field(0).Addr()
	}
	return as[*time.Time](pointer.Convert(reflect.TypeFor[*time.Time]()))
}

func (f *Format) appendTime(dst []byte, t time.Time) ([]byte, error) {
	switch {
	case f.unixUnit == time.Second:
		return strconv.AppendInt(dst, t.Unix(), 10), nil
	case f.unixUnit == time.Millisecond:
		return strconv.AppendInt(dst, t.UnixMilli(), 10), nil
	case f.unixUnit == time.Nanosecond && t.IsZero():
		return dst, nil
	case f.unixUnit == time.Nanosecond:
		if !time.Unix(0, t.UnixNano()).Equal(t) {
			return dst, ValueError("is a time too far from 1970 to count in nanoseconds", nil)
		}
		return strconv.AppendInt(dst, t.UnixNano(), 10), nil
	case f.layout != "":
		return t.AppendFormat(dst, f.layout), nil
	}
	text, err := t.AppendText(dst)
	if err != nil {
		return dst, ValueError("is a time that RFC 3339 cannot write", err)
	}
	return text, nil
}

func (f *Format) parseTime(text string, zone *time.Location) (time.Time, error) {
	if zone == nil {
		zone = time.UTC
	}
	if f.unixUnit != 0 {
		t, err := parseUnix(text, f.unixUnit)
		return t.In(zone), err
	}
	layout, wanted := f.layout, f.layout
	if layout == "" {
		layout, text = layoutOf(text)
		wanted = "2006-01-02, 2006-01-02T15:04 or 2006-01-02T15:04:05Z"
	}
	t, err := time.ParseInLocation(layout, text, zone)
	if err != nil {
		return t, ValueError("is not a real date or time of the form "+wanted, nil)
	}
	// Package time takes an abbreviation that it does not know, such as PST, for UTC.
	if name, offset := t.Zone(); offset == 0 && t.Location() != zone && name != "" && name != "UTC" && name != "GMT" && !hasOffset(layout) {
		return t, ValueError("names a time zone that Options.Location does not have", nil)
	}
	return t, nil
}

func hasOffset(layout string) bool {
	return strings.Contains(layout, "-07") || strings.Contains(layout, "Z07")
}

// parseUnix takes a fraction too, as in 1531420618.000200.
func parseUnix(text string, unit time.Duration) (time.Time, error) {
	whole, digits, _ := strings.Cut(text, ".")
	n, err := strconv.ParseInt(whole, 10, 64)
	if err != nil || strings.Trim(digits, "0123456789") != "" {
		return time.Time{}, ValueError("is not a Unix time", nil)
	}
	var fraction int64
	for i, place := 0, int64(unit)/10; i < len(digits) && place > 0; i, place = i+1, place/10 {
		fraction += int64(digits[i]-'0') * place
	}
	if whole[0] == '-' {
		fraction = -fraction
	}
	perSecond := int64(time.Second / unit)
	return time.Unix(n/perSecond, n%perSecond*int64(unit)+fraction), nil
}

// layoutOf chooses between RFC 3339, its common variants, and what HTML's date
// and datetime-local inputs send.
func layoutOf(text string) (layout, mended string) {
	const minutes, seconds, date = "2006-01-02T15:04", "2006-01-02T15:04:05", len(time.DateOnly)
	if len(text) <= date {
		return time.DateOnly, text
	}
	if text[date] == ' ' || text[date] == 't' { // RFC 3339 allows lower case
		text = text[:date] + "T" + text[date+1:]
	}
	if clock, ok := strings.CutSuffix(text, "z"); ok {
		text = clock + "Z"
	}
	clock, zone := text, ""
	if i := strings.IndexAny(text[date:], "Z+- "); i >= 0 {
		clock, zone = text[:date+i], text[date+i:]
	}
	if spaced, ok := strings.CutPrefix(zone, " "); ok {
		// A space is the offset's '+', sent unescaped, or stands before the zone as Ruby writes it.
		switch zone = spaced; {
		case zone == "UTC":
			zone = "Z"
		case !strings.HasPrefix(zone, "+") && !strings.HasPrefix(zone, "-"):
			zone = "+" + strings.TrimPrefix(zone, " ")
		}
		text = clock + zone
	}
	switch layout = seconds; {
	case len(clock) > len(minutes) && (len(zone) == len("+07:00") || zone == "Z"):
		return time.RFC3339, text
	case len(clock) <= len(minutes):
		layout = minutes
	}
	switch len(zone) {
	case 0:
		return layout, text
	case len("+0700"):
		return layout + "Z0700", text
	}
	return layout + "Z07:00", text
}
