// Package explain says what a URL, a form body or a piece of text holds, what is
// wrong with it, where, and how to mend it.
package explain

// A Report is the whole answer. Every start and end in it counts bytes of the
// input, however deeply the thing is nested.
//
// Decoded text is made safe to show: a character that leaves no ink is written
// as <U+200B>, and a byte that is not UTF-8 as <FF>.
type Report struct {
	// Input has a '*' for each byte of a password, so offsets hold in it too.
	// InputBase64 takes its place if it is not UTF-8.
	Input       string `json:"input,omitzero"`
	InputBase64 []byte `json:"input_base64,omitzero"`
	Masked      bool   `json:"masked"` // whether a password was masked

	// Fixed is what [Repair.Fix] makes of the input, if that differs. FixedMasked takes
	// its place if it would show a password.
	Fixed       string `json:"fixed,omitzero"`
	FixedMasked bool   `json:"fixed_masked,omitzero"`
	// Redacted has "xxxxx" for each password and token, if there is one.
	Redacted string `json:"redacted,omitzero"`

	Tree     Node      `json:"tree"`
	Browser  *Browser  `json:"browser,omitzero"` // for a URL with a scheme
	Server   *Server   `json:"server,omitzero"`  // for a web URL, a request target or a form
	Sizes    Sizes     `json:"sizes"`
	Findings []Finding `json:"findings"`       // in the order of the input; never null
	Notes    []string  `json:"notes,omitzero"` // what a limit left out
}

// A Kind says what a Node is.
type Kind string

// The root is one of the first four. The only child of a value that has structure
// of its own is one of the first five.
const (
	URL  Kind = "url"
	Form Kind = "form"
	JSON Kind = "json"
	Text Kind = "text" // its children are the links in it
	List Kind = "list" // of words and URLs, with spaces between

	Scheme    Kind = "scheme"
	User      Kind = "user"
	Password  Kind = "password"
	Host      Kind = "host"
	Port      Kind = "port"
	Path      Kind = "path"
	Segment   Kind = "segment"
	MediaType Kind = "type" // of a data URL
	Data      Kind = "data"
	Query     Kind = "query"
	Param     Kind = "param" // spans key=value
	Flag      Kind = "flag"  // a parameter with no '='
	Fragment  Kind = "fragment"
	Field     Kind = "field" // a value in JSON that holds no other
	Item      Kind = "item"  // of a list
)

// A Node is a piece of the input. A part's span leaves out its delimiters.
type Node struct {
	Kind Kind `json:"kind"`
	// Name is a parameter's decoded key, or the way to a JSON field, as "/a/0".
	Name  string `json:"name,omitzero"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	// Text is a value decoded once, with '+' left alone. What is split before it
	// is decoded (a URL, form, JSON, path or query) has none.
	Text string `json:"text,omitzero"`
	// Exact holds the value's bytes where Text had to mark some of them.
	Exact    []byte `json:"exact_base64,omitzero"`
	Children []Node `json:"children,omitzero"`
}

// Browser is the input as the URL Standard reads it.
type Browser struct {
	URL   string `json:"url,omitzero"`
	Error string `json:"error,omitzero"` // why there is no URL to show
}

// Server is what reaches a web server, and what its handler usually gets.
type Server struct {
	Host   string `json:"host,omitzero"`   // the Host header
	Target string `json:"target,omitzero"` // of the request line
	Path   string `json:"path,omitzero"`   // decoded once
	Params []Pair `json:"params,omitzero"` // decoded as a form: '+' is a space
}

// A Pair is a decoded parameter.
type Pair struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Sizes measures the input.
type Sizes struct {
	Input   Size `json:"input"`
	Decoded Size `json:"decoded"`       // with every escape decoded once
	Sent    Size `json:"sent,omitzero"` // of the browser's URL
	Escapes int  `json:"escapes"`
}

// A Size counts code points as characters, and each invalid byte as one.
type Size struct {
	Bytes      int `json:"bytes"`
	Characters int `json:"characters"`
}

// A Severity says how much a Finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // common software refuses or misreads the input
	Warning Severity = "warning" // it is valid, but probably not what was meant
	Info    Severity = "info"    // it usually works
)

// A Finding is one thing that is wrong, or worth knowing, at Input[Start:End].
type Finding struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	Start    int      `json:"start"`
	End      int      `json:"end"`
	Message  string   `json:"message"`
	// Fix replaces the span; an empty one deletes it. It is nil if there is no
	// fix, or if FixMasked.
	Fix *string `json:"fix,omitzero"`
	// Certain says that the fix can mean only one thing, so that [Repair.Fix] applies it.
	Certain bool `json:"certain,omitzero"`
	// FixMasked says that the fix would show a password. With secrets shown, the
	// findings of this code that lie within this span have it.
	FixMasked bool `json:"fix_masked,omitzero"`
	// Candidates are the legacy charsets in which invalid UTF-8 is text.
	Candidates []Candidate `json:"candidates,omitzero"`

	detail string // goes before Message, unless it could give away a password
	stage  stage
}

// A Candidate is one reading of a span, and the fix if it is the right one.
type Candidate struct {
	Charset string `json:"charset"`
	Text    string `json:"text"`
	Fix     string `json:"fix"`
}

// A Code names a kind of Finding.
type Code string

// The codes. docs/explain.md describes each.
const (
	StrayPercent        Code = "stray-percent"
	DoubleEncoded       Code = "double-encoded"
	PlusAmbiguous       Code = "plus-ambiguous"
	PlusInBase64        Code = "plus-in-base64"
	EncodedSlash        Code = "encoded-slash"
	EncodedDotSegment   Code = "encoded-dot-segment"
	InvalidUTF8         Code = "invalid-utf8"
	JSEscape            Code = "js-escape"
	LowercaseHex        Code = "lowercase-hex"
	NeedlessEscape      Code = "needless-escape"
	IllegalCharacter    Code = "illegal-character"
	ControlCharacter    Code = "control-character"
	InvisibleCharacter  Code = "invisible-character"
	HTMLEntity          Code = "html-entity"
	UnescapedUserinfo   Code = "unescaped-userinfo"
	MissingScheme       Code = "missing-scheme"
	HashInData          Code = "hash-in-data"
	BrowserDiffers      Code = "browser-differs"
	Mojibake            Code = "mojibake"
	QuotedPrintable     Code = "quoted-printable"
	DoubledScheme       Code = "doubled-scheme"
	SecondQuestionMark  Code = "second-question-mark"
	EncodedDelimiter    Code = "encoded-delimiter"
	TrailingPunctuation Code = "trailing-punctuation"
	MissingQuestionMark Code = "missing-question-mark"
	BackslashEscape     Code = "backslash-escape"
	SCPAddress          Code = "scp-address"
)

// Codes lists every code.
func Codes() []Code {
	return []Code{
		StrayPercent, DoubleEncoded, PlusAmbiguous, PlusInBase64, EncodedSlash, EncodedDotSegment, InvalidUTF8, JSEscape,
		LowercaseHex, NeedlessEscape, IllegalCharacter, ControlCharacter, InvisibleCharacter, HTMLEntity, UnescapedUserinfo,
		MissingScheme, HashInData, BrowserDiffers, Mojibake, QuotedPrintable, DoubledScheme, SecondQuestionMark,
		EncodedDelimiter, TrailingPunctuation, MissingQuestionMark, BackslashEscape, SCPAddress,
	}
}
