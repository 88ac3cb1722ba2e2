package peer

import (
	"encoding/base64"
	"mime"
	"net/url"
	"strings"
)

func decodeData(s string) (string, error) {
	header, body, _ := strings.Cut(s, ",")
	if !strings.HasSuffix(header, ";base64") {
		return url.PathUnescape(body)
	}
	data, err := base64.StdEncoding.DecodeString(body)
	return string(data), err
}

func dataType(s string) (string, error) {
	header, _, _ := strings.Cut(strings.TrimPrefix(s, "data:"), ",")
	name, params, err := mime.ParseMediaType(strings.TrimSuffix(header, ";base64"))
	return mime.FormatMediaType(name, params), err
}
