package ops

import (
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uri"
)

// A parsedURI is the report of parse. Its leaves are known to decode.
type parsedURI struct {
	parser *parser
	uri    uri.URI
}

func (r *parsedURI) AppendJSON(dst []byte) []byte {
	dst = append(dst, '{')
	for part := uri.PartScheme; part <= uri.PartFragment; part++ {
		if text, present := r.parser.part(r.uri, part); present {
			dst = append(appendURIField(dst, part.String(), text), ',')
		} else {
			dst = append(append(append(dst, '"'), part.String()...), `":null,`...)
		}
	}
	return append(r.appendParams(append(r.appendSegments(dst), ',')), '}')
}

// appendSegments appends "segments" or, if one of them is not UTF-8, "segments_base64" with them all.
func (r *parsedURI) appendSegments(dst []byte) []byte {
	start, literal := len(dst), r.isLiteral(string(r.uri.Path()), percent.Strict)
	dst = append(dst, `"segments":[`...)
	for segment := range r.uri.Path().Segments() {
		if literal {
			dst = append(append(append(dst, '"'), segment...), `",`...)
			continue
		}
		var scratch [256]byte
		var isText bool
		if dst, isText = job.AppendString(dst, r.decode(scratch[:], segment, percent.Strict)); !isText {
			return r.appendSegmentsBase64(dst[:start])
		}
		dst = append(dst, ',')
	}
	return job.CloseArray(dst)
}

func (r *parsedURI) appendSegmentsBase64(dst []byte) []byte {
	var decoded []byte
	dst = append(dst, `"segments_base64":[`...)
	for segment := range r.uri.Path().Segments() {
		decoded = r.decode(decoded, segment, percent.Strict)
		dst = append(job.AppendBase64(dst, decoded), ',')
	}
	return job.CloseArray(dst)
}

func (r *parsedURI) appendParams(dst []byte) []byte {
	query := r.uri.Query()
	literal := r.isLiteral(string(query), r.parser.queryMode)
	dst = append(dst, `"params":[`...)
	for param := range query.ParamsSep(r.parser.separators) {
		dst = append(r.appendLeaf(append(dst, '{'), "key", param.Key, literal), ',')
		if param.HasValue {
			dst = append(r.appendLeaf(dst, "value", param.Value, literal), "},"...)
		} else {
			dst = append(dst, `"value":null},`...)
		}
	}
	return job.CloseArray(dst)
}

func (r *parsedURI) appendLeaf(dst []byte, name string, leaf percent.Encoded, literal bool) []byte {
	if literal || r.isLiteral(string(leaf), r.parser.queryMode) {
		return appendURIField(dst, name, string(leaf))
	}
	var scratch [256]byte
	return job.AppendField(dst, name, r.decode(scratch[:], leaf, r.parser.queryMode))
}

// isLiteral reports whether text decodes to itself.
func (r *parsedURI) isLiteral(text string, mode percent.Mode) bool {
	return r.parser.charset == nil && strings.IndexByte(text, '%') < 0 && (mode != percent.Plus || strings.IndexByte(text, '+') < 0)
}

// appendURIField is [job.AppendField] for text from a URI, in which JSON has nothing to escape.
func appendURIField(dst []byte, name, text string) []byte {
	dst = append(append(append(dst, '"'), name...), `":"`...)
	return append(append(dst, text...), '"')
}

// decode overwrites buffer with the data of a leaf.
func (r *parsedURI) decode(buffer []byte, leaf percent.Encoded, mode percent.Mode) []byte {
	buffer, _ = r.parser.appendDecoded(buffer[:0], leaf, mode)
	return buffer
}
