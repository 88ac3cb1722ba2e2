package form

import (
	"log/slog"

	"github.com/percent/percent/internal/secret"
)

// String returns what [Values.Encode] does. For a log, use [Values.Redacted].
func (v Values) String() string { return v.Encode() }

// Redacted is like [Values.Encode], but has "xxxxx" for each password and token,
// also for one in a URL or JSON that a value holds.
func (v Values) Redacted() string {
	return secret.RedactURL("?" + v.Encode())[len("?"):] // the '?' makes each '&' end a value
}

// LogValue gives log/slog what [Values.Redacted] returns.
func (v Values) LogValue() slog.Value { return slog.StringValue(v.Redacted()) }
