package shape

import (
	"cmp"
	"reflect"
	"strings"
	"time"

	"github.com/percent/percent"
)

// tags are those of a field's tags that count.
type tags struct {
	key, text string

	// written is the url tag of a field that is read by its schema tag. What it
	// makes Marshal write can be read back.
	written string
}

// tagsOf prefers a form tag. A struct with both of the others was read by
// gorilla/schema and written by go-querystring, so each keeps its direction.
func tagsOf(all reflect.StructTag, reading bool) tags {
	form, url, schema := all.Get("form"), all.Get("url"), all.Get("schema")
	switch {
	case form != "":
		return tags{key: "form", text: form}
	case schema != "" && (reading || url == ""):
		return tags{key: "schema", text: schema, written: url}
	case url != "":
		return tags{key: "url", text: url}
	}
	return tags{}
}

func (t tags) skips() bool { return t.text == "-" }

func (t tags) parse(declared reflect.StructField) (f Field, format Format, _ error) {
	name, options, _ := strings.Cut(t.text, ",")
	f = Field{Name: cmp.Or(name, declared.Name), tagged: name != "", anyCase: name == "" || t.key == "schema"}
	f.Plain = !strings.ContainsFunc(f.Name, func(r rune) bool { return r >= '~' || !percent.IsUnreserved(byte(r)) })
	if t.written != "" && t.written != "-" {
		alias, more, _ := strings.Cut(t.written, ",")
		f.alias, options = cmp.Or(alias, declared.Name), options+","+more
	}
	format = Format{Delimiter: declared.Tag.Get("del"), layout: declared.Tag.Get("layout"), stringers: t.key == "url"}
	for option := range strings.SplitSeq(options, ",") {
		if !apply(option, &f, &format) {
			return f, format, typeError("its tag has the unknown option %q", option)
		}
	}
	if f.Required && f.Default != "" {
		return f, format, typeError("it is required and has a default")
	}
	return f, format, nil
}

func apply(option string, f *Field, format *Format) (known bool) {
	switch option {
	case "":
	case "omitempty", "omitzero":
		f.OmitEmpty = true
	case "required":
		f.Required = true
	case "numbered":
		f.Numbered = true
	case "brackets":
		format.Brackets = true
	case "comma":
		format.Delimiter, format.RawComma = ",", true
	case "space":
		format.Delimiter, format.RawComma = " ", false
	case "semicolon":
		format.Delimiter, format.RawComma = ";", false
	case "int":
		format.boolAsInt = true
	case "unix":
		format.unixUnit = time.Second
	case "unixmilli":
		format.unixUnit = time.Millisecond
	case "unixnano":
		format.unixUnit = time.Nanosecond
	default:
		if !strings.HasPrefix(option, "default:") && !strings.HasPrefix(option, "default=") {
			return false
		}
		f.Default = option[len("default:"):]
	}
	return true
}
