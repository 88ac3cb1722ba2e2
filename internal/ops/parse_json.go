package ops

import (
	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/uri"
)

// A parsedURI is the report of parse. Its leaves are known to decode.
type parsedURI struct {
	parser *parser
	uri    uri.URI
	leaves leafText
}

// AppendJSON spells each name out, since appending a constant takes no call. The
// other parts lie beside the host and the path, so only those are searched for.
func (r *parsedURI) AppendJSON(dst []byte) []byte {
	text, layout := r.uri.String(), r.uri.Layout()
	scheme, hasScheme := layout.Text(uri.PartScheme)
	host, hasHost := layout.Span(uri.PartHost)
	path, _ := layout.Span(uri.PartPath)
	params, hasQuery := layout.Span(uri.PartQuery)

	dst = appendURIText(append(dst, `{"scheme":`...), scheme, hasScheme)
	if dst = append(dst, `,"userinfo":`...); hasHost && text[host.Start-1] == '@' {
		dst = appendURIText(dst, string(r.uri.Userinfo()), true)
	} else {
		dst = append(dst, "null"...)
	}
	dst = appendURIText(append(dst, `,"host":`...), text[host.Start:host.End], hasHost && r.parser.isHost(text[host.Start:host.End]))
	dst = appendURIText(append(dst, `,"port":`...), text[min(host.End+len(":"), path.Start):path.Start], hasHost && host.End < path.Start)
	dst = appendURIText(append(dst, `,"path":`...), text[path.Start:path.End], true)
	dst = appendURIText(append(dst, `,"query":`...), text[params.Start:params.End], hasQuery)
	dst = appendURIText(append(dst, `,"fragment":`...), text[min(params.End+len("#"), len(text)):], params.End < len(text))
	if len(r.leaves.text) != len(text) {
		text = r.leaves.text
		path, _ = r.leaves.Span(uri.PartPath)
		params, _ = r.leaves.Span(uri.PartQuery)
	}
	dst = append(r.appendSegments(append(dst, ','), uri.Path(text[path.Start:path.End])), ',')
	return append(r.appendParams(dst, text[params.Start:params.End]), '}')
}

// appendURIText appends a string or null. In text from a URI, JSON has nothing to escape.
func appendURIText(dst []byte, text string, present bool) []byte {
	if !present {
		return append(dst, "null"...)
	}
	return append(append(append(dst, '"'), text...), '"')
}

// appendSegments appends "segments" or, if one of them is not UTF-8, "segments_base64" with them all.
func (r *parsedURI) appendSegments(dst []byte, path uri.Path) []byte {
	start := len(dst)
	literal := r.literalLen(string(path), percent.Strict) == len(path)
	dst = append(dst, `"segments":[`...)
	for segment := range path.Segments() {
		if literal {
			dst = append(append(append(dst, '"'), segment...), `",`...)
			continue
		}
		var scratch [256]byte
		var isText bool
		if dst, isText = job.AppendString(dst, r.decode(scratch[:], segment, percent.Strict)); !isText {
			return r.appendSegmentsBase64(dst[:start], path)
		}
		dst = append(dst, ',')
	}
	return job.CloseArray(dst)
}

func (r *parsedURI) appendSegmentsBase64(dst []byte, path uri.Path) []byte {
	var decoded []byte
	dst = append(dst, `"segments_base64":[`...)
	for segment := range path.Segments() {
		decoded = r.decode(decoded, segment, percent.Strict)
		dst = append(job.AppendBase64(dst, decoded), ',')
	}
	return job.CloseArray(dst)
}

func (r *parsedURI) appendParams(dst []byte, text string) []byte {
	dst = append(dst, `"params":[`...)
	literalEnd := -1 // the query decodes to itself up to here, from the pair in hand on
	for pair := range query.At(r.parser.separators).Pairs(text) {
		if literalEnd < pair.Start {
			literalEnd = pair.Start + r.literalLen(text[pair.Start:], r.parser.queryMode)
		}
		if pair.KeyEnd <= literalEnd {
			dst = appendURIText(append(dst, `{"key":`...), pair.Key(text), true)
		} else {
			dst = r.appendDecoded(append(dst, '{'), "key", pair.Key(text))
		}
		if pair.End <= literalEnd || !pair.HasValue() {
			dst = appendURIText(append(dst, `,"value":`...), pair.Value(text), pair.HasValue())
		} else {
			dst = r.appendDecoded(append(dst, ','), "value", pair.Value(text))
		}
		dst = append(dst, "},"...)
	}
	return job.CloseArray(dst)
}

func (r *parsedURI) appendDecoded(dst []byte, name, leaf string) []byte {
	var scratch [256]byte
	return job.AppendField(dst, name, r.decode(scratch[:], percent.Encoded(leaf), r.parser.queryMode))
}

// literalLen returns how much of the start of text is known to decode to itself.
func (r *parsedURI) literalLen(text string, mode percent.Mode) int {
	if r.parser.charset != nil {
		return 0
	}
	return kernel.Span(text, escape.Literals(mode == percent.Plus))
}

// decode overwrites buffer with the data of a leaf.
func (r *parsedURI) decode(buffer []byte, leaf percent.Encoded, mode percent.Mode) []byte {
	buffer, _ = r.parser.appendDecoded(buffer[:0], leaf, mode)
	return buffer
}
