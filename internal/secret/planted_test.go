package secret

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/internal/testdata"
)

const delimiters = "@/?#:;&=%+,|\\\"'`<>()[]{}$!* "

// A carrier is a syntax that holds a secret. In its format, NAME is a secret's name,
// HOST a host, and VALUE the secret.
type carrier struct {
	format string
	ends   string              // the delimiters that cannot stand raw in the secret
	spell  func(string) string // nil for percent escapes, at random where raw will do
}

func quoteJSON(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

var carriers = []carrier{
	{format: "postgres://app:VALUE@HOST/shop?user=ann@example.com", ends: " "},
	{format: "jdbc:mysql://app:VALUE@HOST/shop", ends: " "},
	{format: "mongodb://app:VALUE@HOST,other.example:27017/shop?w=1", ends: " "},
	{format: "https://app:VALUE@HOST/@ann?q=1#top", ends: " "},
	{format: "redis://:VALUE@HOST", ends: " "},
	{format: "app:VALUE@tcp(HOST)/shop?tls=true", ends: " "},
	{format: "jdbc:oracle:thin:app/VALUE@HOST/shop", ends: " "},
	{format: "https://HOST/in?a=1&NAME=VALUE&b=2", ends: "& "},
	{format: "https://HOST/in?NAME=VALUE", ends: "& "},
	{format: "https://HOST/cb#NAME=VALUE&state=1", ends: "& "},
	{format: "NAME=VALUE&host=HOST", ends: "&;, \"'`{"},
	{format: "jdbc:sqlserver://HOST;user=ann;NAME=VALUE;encrypt=true", ends: "; "},
	{format: "host=HOST NAME=VALUE port=1", ends: "&;, "},
	{format: "host=HOST NAME=VALUE port=1", spell: func(s string) string { return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(s) + "'" }},
	{format: "Server=HOST;NAME={VALUE};UID=ann", spell: strings.NewReplacer("}", "}}").Replace},
	{format: `{"NAME":VALUE,"host":"HOST"}`, spell: quoteJSON},
	{format: `{"db": {"host": "HOST", "NAME": [VALUE]}}`, spell: quoteJSON},
	{format: "HOST_NAME=HOST\nDB_PASSWORD=VALUE\nDEBUG=1", ends: " "},
	{format: "export DB_PASSWORD=VALUE # HOST", spell: quoteJSON},
}

var (
	passwordNames = []string{"password", "PASSWORD", "userPwd", "password-confirm", "password[0]", "db.passwd", "user_pass"}
	tokenNames    = []string{
		"access_token", "refresh_token", "id_token", "token", "client_secret", "secret", "api_key", "apikey", "apiKey",
		"sig", "signature", "X-Amz-Signature", "X-Amz-Security-Token", "X-Goog-Signature",
	}
	hosts = []string{"db.example", "db.example:5432", "mq-1.eu.example.net", "192.0.2.7:80", "localhost"}
)

// escapers put a text into another. Any number of them may be applied in turn.
var escapers = []func(string) string{
	func(s string) string { return "https://outer.example/go?to=" + url.QueryEscape(s) + "&n=1" },
	func(s string) string {
		return "/proxy?u=" + strings.ReplaceAll(url.QueryEscape(s), "+", "%20") + "#top"
	},
	func(s string) string { return `{"level":"info","msg":` + quoteJSON(s) + `,"by":"ann@example.com"}` },
	func(s string) string { return "[" + strings.ReplaceAll(quoteJSON(s), "/", `\/`) + "]" },
	func(s string) string { return fmt.Sprintf("level=warn dsn=%q n=1", s) },
}

// lines put a text without spaces into a line, as it is.
var lines = []string{
	"%s", "DATABASE_URL=%s", "12:30:01 could not reach %s after 3 tries, mail ann@example.com",
	`192.0.2.1 - - [17/May/2015:10:05:03 +0000] "GET %s HTTP/1.1" 200 7 "-" "bot (a@b.example)"`,
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// plant returns a text that holds host, and a secret made of pieces with delimiters between.
func plant(random *rand.Rand, host string, pieces []string) string {
	c, name := pick(random, carriers), pick(random, passwordNames)
	if strings.Contains(c.format, "NAME") && random.IntN(2) == 0 {
		name, c.ends = pick(random, tokenNames), c.ends+"#?"
	}
	value := pieces[0]
	for _, piece := range pieces[1:] {
		d := string(pick(random, []byte(delimiters)))
		if c.spell == nil && (strings.Contains(c.ends, d) || random.IntN(3) == 0) {
			d = fmt.Sprintf("%%%02X", d[0])
		}
		value += d + piece
	}
	if c.spell != nil {
		value = c.spell(value)
	}
	text := strings.NewReplacer("HOST_NAME", "HOST", "HOST", host, "NAME", name, "VALUE", value).Replace(c.format)
	for range random.IntN(4) {
		text = pick(random, escapers)(text)
	}
	if !strings.Contains(text, " ") {
		text = fmt.Sprintf(pick(random, lines), text)
	}
	return text
}

func TestPlantedSecretsGoAndHostsStay(t *testing.T) {
	const texts = 20000
	random := rand.New(rand.NewPCG(10, 15))
	misses, lostHosts := 0, 0
	for range texts {
		host, pieces := pick(random, hosts), []string{"Zq7x", "8kw", "2024", "vj", "Xw.Jj"}
		random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		pieces = pieces[:1+random.IntN(len(pieces))]
		text := plant(random, host, pieces)
		got := Redact(text)
		for _, piece := range pieces {
			if strings.Contains(got, piece) {
				if misses++; misses <= 10 {
					t.Errorf("a piece survives:\n%s", mark(text, Find(text)))
				}
				break
			}
		}
		if name, _, _ := strings.Cut(host, ":"); !strings.Contains(got, name) {
			if lostHosts++; lostHosts <= 10 {
				t.Errorf("the host is hidden:\n%s", mark(text, Find(text)))
			}
		}
	}
	t.Logf("%d texts, %d misses, %d lost hosts", texts, misses, lostHosts)
}

func TestTextWithoutSecretsIsUnchanged(t *testing.T) {
	formats := []string{
		"postgres://ann@HOST/shop?user=ann@example.com", "https://HOST/@ann?NAME=VALUE#top", "https://HOST/users/ann@example.com",
		"jdbc:sqlserver://HOST;user=ann@corp;NAME=VALUE", "git@HOST:a.git", `{"NAME":"VALUE","url":"redis://HOST/0","to":"ann@example.com"}`,
		"NAME=VALUE host=HOST", "mailto:ann@HOST?NAME=VALUE", "jdbc:oracle:thin:@HOST/shop", "HOST/lib/pkg@v1.2.3",
	}
	names := strings.Fields("passwordless design passenger token_type page_token password_length author keyword code user")
	const texts = 10000
	random := rand.New(rand.NewPCG(11, 17))
	alarms := 0
	for range texts {
		value := pick(random, []string{"true", "12", "ann@example.com", "a%2Fb", "12:30", "caf%C3%A9+au+lait"})
		text := strings.NewReplacer("HOST", pick(random, hosts), "NAME", pick(random, names), "VALUE", value).Replace(pick(random, formats))
		for range random.IntN(4) {
			text = pick(random, escapers)(text)
		}
		if text = fmt.Sprintf(pick(random, lines), text); Redact(text) != text {
			if alarms++; alarms <= 10 {
				t.Errorf("false alarm:\n%s", mark(text, Find(text)))
			}
		}
	}
	t.Logf("%d texts, %d false alarms", texts, alarms)
}

func TestCorporaHoldOnlySessionsAndSignatures(t *testing.T) {
	for _, name := range []string{"fsst/urls2.txt", "fsst/wiki.txt", "elastic/referrers.txt", "elastic/request-targets.txt", "udhr/eng.txt"} {
		for _, line := range testdata.Lines(t, "corpus/"+name) {
			for _, s := range Find(line) {
				before := strings.ToLower(line[:s.Start])
				if !strings.HasSuffix(before, "sessionid=") && !strings.HasSuffix(before, "sessid=") && !strings.HasSuffix(before, "sig=") && !strings.HasSuffix(before, "sid=") {
					t.Errorf("%s: %s", name, mark(line, []Span{s}))
				}
			}
		}
	}
}

func TestDeepAndLongSecretsGo(t *testing.T) {
	deep := "/?password=Zq7x"
	for range 2 * maxDepth {
		deep = "/?n=" + url.QueryEscape(deep)
	}
	long := strings.Repeat("Zq7x", 1<<15)
	for _, text := range []string{deep, "https://u:" + long + "@h/", "u:a@" + long + "@tcp(h)/", `{"token":"` + long + `"}`, long + "&pwd=" + long} {
		if got := Redact(text); strings.Contains(got[strings.LastIndex(got, "&")+1:], "Zq7x") {
			t.Errorf("a secret survives in %.40s", text)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, marked := range append(textCases, urlCases...) {
		f.Add(unmark.Replace(marked))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, spans := range [][]Span{Find(text), FindInURL(text)} {
			end := 0
			for _, s := range spans {
				if s.Start < end || s.End <= s.Start || s.End > len(text) || s.Kind == None {
					t.Fatalf("%q has the spans %v", text, spans)
				}
				end = s.End
			}
		}
		if l, ok := FindLogin(text); ok && (l.Start > l.Colon || l.Colon > l.End || text[l.End] != '@') {
			t.Fatalf("%q has the login %v", text, l)
		}
		var byLine []byte
		for line := range strings.Lines(text + "\npwd=a\n" + text) {
			byLine, _ = AppendRedact(byLine, line)
		}
		if whole := Redact(text + "\npwd=a\n" + text); whole != string(byLine) {
			t.Fatalf("%q gives %q whole, and %q line by line", text, whole, byLine)
		}
	})
}

// BenchmarkRepeats shows that the time for a byte does not grow with the text.
func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{
		"[", "http://", "@", "password=", "password=&", "password=a ", "password=a)", "a:b@", "a:b,", "a://b:c", "a/b@", `"`, `="`, `\"`, ` 'a' pwd=a`,
		"%25", "%3D ", ":", "key=", `"pwd":[`, "?pwd='a&", "pwd:", "\n\npwd= ", "//a:b/", "<pwd>", " --pwd", "pwd:[", "key:[", "value=",
	} {
		for _, size := range []int{1e5, 1e7} {
			text := strings.Repeat(unit, size/len(unit)) + "@"
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Redact(text)
				}
			})
		}
	}
}

func TestStreamAgreesWithTheWholeLine(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 20))
	var many strings.Builder
	for many.Len() < window+2*margin {
		many.WriteString(quoteJSON(plant(random, "db.example", []string{"Zq7x", "8kw"})) + strings.Repeat(" ", 2000) + ",")
	}
	long := strings.Repeat("Zq7x", window/2)
	for i, line := range []string{
		many.String(), "[" + quoteJSON(many.String()) + "]", long + " https://u:" + long + "@h/a ok", `{"pwd":"` + long + `\", a","b":1}`,
		long[:window-margin-10] + " /?token=" + long[:100] + "&a=1 " + long,
	} {
		var stream Stream
		var got []byte
		for piece := range slices.Chunk([]byte(line), 100003) {
			if got = stream.Append(got, piece, false); len(stream.held) > window {
				t.Fatalf("line %d: %d bytes are held", i, len(stream.held))
			}
		}
		if got, want := string(stream.Append(got, nil, true)), Redact(line); got != want {
			t.Errorf("line %d: got %d bytes, want %d", i, len(got), len(want))
		}
	}
}
