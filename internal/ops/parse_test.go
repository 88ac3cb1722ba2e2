package ops

import (
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/percent/percent/internal/job"
)

func TestParseJSON(t *testing.T) {
	const noHead = `{"scheme":null,"userinfo":null,"host":null,"port":null,`
	for _, tt := range []struct {
		options   parseOptions
		src, want string
	}{
		{parseOptions{}, "", noHead + `"path":"","query":null,"fragment":null,"segments":[],"params":[]}`},
		{
			parseOptions{Plus: true}, `x://u@h:1/a%22/b+%5C?k=%0A+&f&=#%00`,
			`{"scheme":"x","userinfo":"u","host":"h","port":"1","path":"/a%22/b+%5C","query":"k=%0A+&f&=","fragment":"%00",` +
				`"segments":["a\"","b+\\"],"params":[{"key":"k","value":"\n "},{"key":"f","value":null},{"key":"","value":""}]}`,
		},
		{
			parseOptions{Semicolon: true}, "/%FF/é?%FE=+;a=%FD",
			noHead + `"path":"/%FF/%C3%A9","query":"%FE=+;a=%FD","fragment":null,"segments_base64":["/w==","w6k="],` +
				`"params":[{"key_base64":"/g==","value":"+"},{"key":"a","value_base64":"/Q=="}]}`,
		},
		{
			parseOptions{Charset: "shift_jis"}, "%83%5C?%93%8C=",
			noHead + `"path":"%83%5C","query":"%93%8C=","fragment":null,"segments":["ソ"],"params":[{"key":"東","value":""}]}`,
		},
	} {
		prepared, _ := prepareParse(tt.options)
		if got, err := prepared.AppendJSON(nil, []byte(tt.src), new(job.State)); string(got) != tt.want || err != nil {
			t.Errorf("%q gives %s, %v\nwant %s", tt.src, got, err, tt.want)
		}
	}
}

// The JSON of parse is written by hand, so hold it against the shape that the API declares.
func FuzzParseJSON(f *testing.F) {
	for _, text := range []string{"", "x://u@h:1/a%22/%5C?k=%0A+&f&=#%00", "/%FF/é?%FE=%FD", ` "a b"?\=%93`} {
		f.Add(text, false)
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, legacy bool) {
		options := parseOptions{Plus: true}
		if legacy {
			options.Charset = "shift_jis"
		}
		prepared, _ := prepareParse(options)
		line, err := prepared.AppendJSON(nil, []byte(text), new(job.State))
		if !job.Stands(err) {
			if offset := job.AsFault(err).Offset; offset < 0 || offset > int64(len(text)) {
				t.Fatalf("%q: offset %d", text, offset)
			}
			return
		}
		var shape parsedShape
		if err := json.Unmarshal(line, &shape, json.RejectUnknownMembers(true)); err != nil || (shape.Segments == nil) == (shape.SegmentsBase64 == nil) {
			t.Fatalf("%q gives %s: %v", text, line, err)
		}
	})
}
