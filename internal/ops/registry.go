package ops

// A Section is a heading in the help, and the operations under it.
type Section struct {
	Title string
	Ops   []*Op
}

// Sections lists every operation, in the order of the help.
func Sections() []Section {
	return []Section{
		{"Text", []*Op{
			encodeOp(),
			decodeOp(),
			readableOp(),

			setsOp(),
			charsOp(),
			asciiOp(),
		}},

		{"URIs", []*Op{
			sanitizeOp(),
			normalizeOp(),
			checkOp(),
			equalOp(),
			parseOp(),
			resolveOp(),
			buildOp(),
			editOp(),
			iriOp(),
		}},

		{"Forms and templates", []*Op{
			formDecodeOp(),
			formEncodeOp(),
			expandOp(),
		}},

		{"Broken links", []*Op{
			explainOp(),
			fixOp(),
			redactOp(),
			browserOp(),
		}},

		{"Data and files", []*Op{
			dataEncodeOp(),
			dataDecodeOp(),
			dataTypeOp(),
			fileEncodeOp(),
			fileDecodeOp(),
		}},

		{"One token", []*Op{
			tokenNormalizeOp(),
			tokenUnreservedOp(),
			tokenTripletOp(),
		}},
	}
}

// Parents has the summary of each first word of a two-word name.
var Parents = map[string]string{
	"data":  "Write and read data: URIs",
	"file":  "Turn paths into file: URIs and back",
	"form":  "Turn queries and form bodies into JSON and back",
	"token": "Ask about one escape or one character",
}

// All lists every operation.
func All() []*Op {
	var all []*Op
	for _, section := range Sections() {
		all = append(all, section.Ops...)
	}
	return all
}
