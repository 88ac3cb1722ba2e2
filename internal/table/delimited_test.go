package table

import (
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestHeader(t *testing.T) {
	url, second, only := Options{Format: CSV, Field: "url"}, Options{Format: CSV, Field: "2"}, Options{Format: CSV}
	checkExamples(t, []example{
		{"quotes", url, "\"url\",\"n\"\r\n\"a\",\"1\"\r\n", want("a")},
		{"titles and semicolons", url, "Links, 2027\r\n\r\nName; URL ;Rate\r\nAnn;a;1,5\r\n", want("a")},
		{"tabs", url, "n\turl\n1\ta,b\n", want("a,b")},
		{"Excel's sep line", url, "sep=|\r\nn|url\r\n1|a\r\n", want("a")},
		{"a title that is the name", url, "URL\nurl,n\na,1\n", want("a")},
		{"padded titles with the name", url, "URL,,\nFilter:,URL,\nn,x,url\n1,2,a\n", want("a")},
		{"a legacy header", Options{Format: CSV, Field: "Größe"}, "n;Gr\xF6\xDFe\n", want(`!1: no column is named "Größe"; the columns are "n", "Gr\xf6\xdfe"; the header is not UTF-8`)},
		{"a title with an open quote", url, "\"Links\nn,url\n1,\"a\"\n", want("a")},
		{"the separator with the most cells", url, "a;url;b,url\n1;x;2\n", want("x")},
		{"CR alone", url, "n,url\r1,a\r\r2,\"b\nc\"\r", want("a", "b\nc")},
		{"CR twice", url, "n,url\r\r\n1,a\r\r\n", want("a")},
		{"the same case wins", url, "URL,url\na,b\n", want("b")},
		{"a name twice", url, "url,n,url\na,1,b\n", want(`!1: columns 1 and 3 are both named "url"`)},
		{"no such name", url, "Title\nid;address\n1;a\n", want(`!2: no column is named "url"; the columns are "id", "address"`)},
		{"a header with an open quote", url, "n,\"url\n1,a\n2,b\n", want("!1: a quote opens")},
		{"data is not listed", url, "ann,https://a:pw@b/\n", want(`!1: no column is named "url"; the columns are "ann", 2`)},
		{"another separator", url, "id|url\n1|a\n", want(`!1: no column is named "url"; the columns are "id|url"; if that is several, name`)},
		{"that separator", Options{Format: CSV, Field: "url", Separator: '|'}, "id|url\n1|a,b\n", want("a,b")},
		{"row 100", url, strings.Repeat("t\n", 99) + "n,url\n1,a\n", want("a")},
		{"row 101", url, strings.Repeat("t\n", 100) + "n,url\n1,a\n", want("!1: no column")},
		{"a header alone", url, "n,url", nil},
		{"nothing", url, "", nil},
		{"a base", Options{Format: TSV, Field: "href", Base: "Page"}, "page\thref\np\t\"h\n", want(`"h on p`)},
		{"TSV with a quoted header", Options{Format: TSV, Field: "url"}, "\"n\"\t\"url\"\n1\t\"a\"\n", want("a")},
		{"no such base", Options{Format: TSV, Field: "href", Base: "p"}, "page\thref\n", want(`!1: no column is named "p"`)},

		{"a number", second, "\"b\",\"k;1\",\"7\"\n", want("k;1")},
		{"a number and semicolons", second, "1,5;a;b\n2;c;d\n", want("a", "c")},
		{"a number and a header", Options{Format: CSV, Field: "2", Header: true}, "Links, 2027\nn,url,x\n1,a,b\n2,c,d\n", want("a", "c")},
		{"a number past the header", Options{Format: CSV, Field: "3", Header: true}, "n,url\n1,a\n", want(`!1: no column is named "3"`)},
		{"two separators fit", second, "a;1,5\nb;2,5\n", want("!1: the rows can be split at more than one separator")},
		{"one column", only, "a%20b\nc;d\ne\n", want("a%20b", "c;d", "e")},
		{"one column and its name", only, "Page URL\na\n", want("a")},
		{"one column and --header", Options{Format: CSV, Header: true}, "q\na\n", want("a")},
		{"several columns", only, "Links\nurl;n\na;1\n", want(`!1: each row of this csv input has several fields; choose one with --field: "url", "n"`)},
		{"several columns in few rows", only, "a\nb\nc,1\n", want("a", "b", "!3: the row has several cells")},
		{"one column with a comma", url, "url\na\nb,1\n\"c,d\"\ne,\n", want("a", "!3: the row has several cells", "c,d", "e")},
	})
}

func TestMessyRows(t *testing.T) {
	url := Options{Format: CSV, Field: "url"}
	checkExamples(t, []example{
		{"stray quotes", url, "n,url\n5\" disk,a\n\"Best\" deals,b\nx,c\"d\"\"\n", want("a", "b", `c"d""`)},
		{"spaces around quotes", url, "n, url\n \"1,2\" , \"a,b\" \n", want("a,b")},
		{"blank rows", url, "n,x,url\n\n \t\n,,\n,\n1,2,a", want("", "a")},
		{"ragged rows", url, "n,url,x\n1,a\n2,b,c,d\n", want("a", "b")},
		{"a short row", url, "n,url\n\"1\n\",a\n2\n3,b\n", want("a", "!4: the row is too short", "b")},
		{"unclosed at the end", url, "n,url\n1,a\n2,\"b\n3,c\n", want("a", "!3: a quote opens a cell and is not closed", "c")},
		{"unclosed before another quote", url, "n,url\n\"1,a\n2,b\n3,\"c\"\n", want("!2: a quote opens", "b", "c")},
		{"unclosed within a line", url, "n,url,x\n\"1,a,\"b\"\n", want("!2: a quoted cell goes on")},
		{"text after the field's quote", url, "n,url\n1,\"a\"b\n", want("!2: a quoted cell goes on")},
	})
}

func TestUnclosedQuoteIsGivenUp(t *testing.T) {
	layout, _, _ := Open([]byte("n,url\n"), false, Options{Format: CSV, Field: "url"})
	text := []byte("1,\"a\n" + strings.Repeat(strings.Repeat("b", 1021)+",c\n", MaxQuoted/1024))
	if n := layout.Cut(text[:MaxQuoted-1024]); n != 0 {
		t.Errorf("within the limit, Cut = %d", n)
	}
	if n := layout.Cut(text); n != len(text) {
		t.Errorf("past the limit, Cut = %d of %d", n, len(text))
	}
}

func randomText(rng *rand.Rand, pieces ...string) string {
	var text strings.Builder
	for range rng.IntN(1 << rng.IntN(7)) {
		text.WriteString(pieces[rng.IntN(len(pieces))])
	}
	return text.String()
}

func TestAgreesWithEncodingCSV(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 1))
	for range 1500 {
		separator, width := ",;\t"[rng.IntN(3)], 2+rng.IntN(1<<rng.IntN(6))
		column, quoteAll := rng.IntN(width), rng.IntN(3) == 0
		var text strings.Builder
		for row := range 1 + rng.IntN(12) {
			for i := range width {
				cell := randomText(rng, "abcdefgh", "é", "x", "x", "y ", ",", ";", `"`, "\n")
				if row == 0 {
					cell = "c" + strconv.Itoa(i)
				}
				if quoteAll || strings.ContainsAny(cell, string(separator)+"\n") || strings.HasPrefix(cell, `"`) || rng.IntN(2) == 0 && strings.Contains(cell, `"`) {
					cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
				}
				if text.WriteString(cell); i < width-1 {
					text.WriteByte(separator)
				}
			}
			text.WriteString([]string{"\n", "\r\n", "\n\n"}[rng.IntN(3)])
		}
		reader := csv.NewReader(strings.NewReader(text.String()))
		reader.Comma, reader.LazyQuotes = rune(separator), true
		rows, err := reader.ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		for _, row := range rows[1:] {
			want = append(want, row[column]+" on "+row[0])
		}
		options := Options{Format: CSV, Field: rows[0][column], Base: "c0"}
		if got := values(t, text.String(), options, 1+rng.IntN(1<<rng.IntN(12))); !slices.Equal(got, want) {
			t.Fatalf("column %d of %q:\n got %q\nwant %q", column, text.String(), got, want)
		}
		if n := checkRegularRows(t, text.String(), options); n < len(want) && text.Len() < indexLen {
			t.Fatalf("the index took %d of the %d rows of %q", n, len(want), text.String())
		}
	}
}

func TestBordersInDamagedTables(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 2))
	for range 6000 {
		text := "n,url\n" + randomText(rng, "a", "0123456789abcdef", ",", ",", `"`, `""`, `,"`, "\"\n", " ", "\n", "\r\n", "\r")
		checkBorders(t, text, Options{Format: CSV, Field: []string{"url", "1"}[rng.IntN(2)]}, byte(rng.IntN(40)))
	}
}

// checkRegularRows compares the fast way to read a row with the one that goes cell by cell.
// It returns how many rows the fast way took.
func checkRegularRows(t *testing.T, text string, options Options) (regular int) {
	t.Helper()
	layout, head, err := Open([]byte(text), true, options)
	if err != nil {
		return 0
	}
	fast, slow := Scanner{index: &spareIndexes[0]}, Scanner{index: &spareIndexes[1]}
	fast.Reset(layout, []byte(text[head.Len:]))
	for slow.Reset(layout, fast.text); slow.next < len(slow.text); {
		fast.Row, slow.Row = Row{Start: slow.next}, Row{Start: slow.next}
		isData := slow.anyRow()
		if !fast.regularRow() {
			continue
		}
		regular++
		// The fast way may take a cell for escaped that is not.
		slow.Field.escaped, slow.Base.escaped = slow.Field.escaped || fast.Field.escaped, slow.Base.escaped || fast.Base.escaped
		if !isData || fast.Row != slow.Row || fast.next != slow.next {
			t.Fatalf("%q:\nfast %+v\nslow %+v", text, fast.Row, slow.Row)
		}
	}
	return regular
}
