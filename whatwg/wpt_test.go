package whatwg_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/testdata"
	"github.com/percent/percent/whatwg"
)

// readCases returns the objects of a web-platform-tests file; its strings are comments.
func readCases(t *testing.T, name string) (cases []map[string]any) {
	t.Helper()
	var entries []any
	if err := json.Unmarshal(testdata.Read(t, "wpt/"+name), &entries); err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if c, ok := entry.(map[string]any); ok {
			cases = append(cases, c)
		}
	}
	t.Logf("%d cases", len(cases))
	return cases
}

func getters(u whatwg.URL) map[string]string {
	return map[string]string{
		"href": u.String(), "origin": u.Origin(), "protocol": u.Protocol(),
		"username": u.Username(), "password": u.Password(),
		"host": u.Host(), "hostname": u.Hostname(), "port": u.Port(),
		"pathname": u.Pathname(), "search": u.Search(), "hash": u.Hash(),
	}
}

func parseAgainst(input, base string) (whatwg.URL, error) {
	if base == "" {
		return whatwg.Parse(input)
	}
	b, err := whatwg.Parse(base)
	if err != nil {
		return b, err
	}
	return b.Parse(input)
}

func TestWPTParsing(t *testing.T) {
	for _, c := range readCases(t, "urltestdata.json") {
		input := c["input"].(string)
		base, _ := c["base"].(string)
		u, err := parseAgainst(input, base)
		if (err != nil) != (c["failure"] == true) {
			t.Errorf("%q against %q = %q, %v; want %v", input, base, u, err, c["href"])
			continue
		}
		for name, got := range getters(u) {
			if want, ok := c[name]; ok && got != want {
				t.Errorf("%q against %q: %s = %q, want %q", input, base, name, got, want)
			}
		}
		checkLaws(t, input, base)
	}
}

func TestWPTSetters(t *testing.T) {
	var suites map[string]json.RawMessage
	if err := json.Unmarshal(testdata.Read(t, "wpt/setters_tests.json"), &suites); err != nil {
		t.Fatal(err)
	}
	delete(suites, "comment")
	for part, suite := range suites {
		var cases []struct {
			Href     string
			Value    string `json:"new_value"`
			Expected map[string]string
		}
		if err := json.Unmarshal(suite, &cases); err != nil || len(cases) == 0 {
			t.Fatal(part, err)
		}
		for _, c := range cases {
			set := setters[part]
			if part == "href" {
				set = func(_ whatwg.URL, value string) (whatwg.URL, error) { return whatwg.Parse(value) }
			}
			u, _ := set(whatwg.MustParse(c.Href), c.Value)
			for name, want := range c.Expected {
				if got := getters(u)[name]; got != want {
					t.Errorf("%q with the %s %q: %s = %q, want %q", c.Href, part, c.Value, name, got, want)
				}
			}
		}
	}
}

func TestWPTDomains(t *testing.T) {
	unmet := map[rune]bool{}
	for _, r := range refusedByOldTables {
		unmet[r] = true
	}
	hostText := percent.Component.Keep("%")
	oldTables := unicode.Version < "16"
	for _, name := range []string{"toascii.json", "IdnaTestV2.json"} {
		known := 0
		for _, c := range readCases(t, name) {
			input := c["input"].(string)
			if input == "" { // cannot be written in a URL
				continue
			}
			want, _ := c["output"].(string)
			u, err := whatwg.Parse("https://" + string(percent.Encode(input, hostText)) + "/x")
			if i := strings.IndexAny(input, refusedByOldTables); oldTables && i >= 0 && want != "" {
				delete(unmet, []rune(input[i:])[0])
				if known++; err == nil {
					t.Errorf("%s: %+q is listed as refused, but gives %q", name, input, u.Host())
				}
			} else if u.Host() != want {
				t.Errorf("%s: %+q = %q, %v; want %q", name, input, u.Host(), err, want)
			}
		}
		t.Logf("%s: %d known differences", name, known)
	}
	for r := range unmet {
		if oldTables {
			t.Errorf("%U is listed, but no case differs for it", r)
		}
	}
}

// refusedByOldTables lists the known differences. Before Go 1.27, x/net/idna has
// the tables of Unicode 15.0, which refuse these code points; later ones map or
// ignore them. No difference gives another host.
const refusedByOldTables = "\u04c0\u2132\u2183" + // capitals that gained a small letter
	"\u10a0\u10a1\u10a3\u10a9\u10ab\u10ac\u10ae\u10b5\u10b6\u10b8\u10ba\u10c1\u10c5" + // likewise, in Georgian
	"\u115f\u1160\u17b4\u180e\u206b\uffa0\U0001d175" + // now ignored
	"\U0002f868\U00032931\U00032b9a" // ideographs
