package secret

import (
	"strings"
	"testing"
)

var unmark = strings.NewReplacer("«", "", "»", "")

// mark puts « and » around each span.
func mark(text string, spans []Span) string {
	var b strings.Builder
	done := 0
	for _, s := range spans {
		b.WriteString(text[done:s.Start] + "«" + text[s.Start:s.End] + "»")
		done = s.End
	}
	return b.String() + text[done:]
}

// These read the same as one URL and as a line of text.
var urlCases = []string{
	"/?j=%7B%22password%22+%3A+%22«a»%22%7D", "/?c=Server+%3D+db%3B+Password+%3D+«a»%3B+User%3Dann", `{"pass\u0077ord":"«a»","\u0074oken":"«b»"}`,
	"postgres://app:«p@ss/Secret»@db.example/shop",
	"jdbc:postgresql://app:«p@ss/Secret»@db.example/shop",
	"mongodb://app:«p@ss/Secret»@h1:27017,h2:27017/db?w=1",
	"postgres://app:«pw»@db.example/s?user=me@example.com",
	"postgres://app:«pw»@db/s?user=me@example.com",
	"postgres://app:«Zq@Xw#Kv9»@db.example:5432/s?user=ann@example.com",
	"postgres://app:«p@s/s#1»@db.example:abc/shop",
	"postgres://app:«pw»@db.example/a%40b",
	"postgres://app:«pw»@/shop?host=/run/db",
	"postgres://u:«123/secret»@h",
	"postgres://u:«se@cr?et»@h/db",
	"postgres://u@x:«12/et»@h/db",
	"postgres://u:«a://b»@db.example/s",
	"postgres://u:«a?password=b»@db.example/s",
	"postgres://u:«open sesame»@db.example/s",
	"https://elastic:«Zq@Xw.Jj#Kv9»@es.example:9200/i",
	"http://admin:«2024#Zq@Kv9»@db.example/",
	"http://admin:«2024/Zq»@db.example/",
	"https://u:«secret»@h/a@b",
	"https://u:«se:cr@et»@h",
	"https://u:«se/cr#et»@h",
	"https://u:«pw»@example.net/@ann?m=a@b.example",
	"https://u:«pw»@example.net/users/ann@example.com",
	"https://u:«pw»@[2001:db8::1]:8443/",
	"git+https://u:«pw»@git.example/a.git@main",
	"https://ann@example.net:«p/w»@mail.example/",
	"http://ann@example.net:«a&b=c»@db.example/x", "postgres://app:«2024;a=b»@db",
	"redis://:«pw»@cache:6379/0",
	"//u:«pw»@h", "https:u:«pw»@h", `https:\\u:«pw»@h`, "sip:u:«pw»@h", "ftp://u%3A«pw»@h",
	"app:«p@ss/w»@tcp(db.example:3306)/shop?tls=true",
	"app:«pw»@unix(/run/db.sock)/shop", "app:«pw»@/shop", "app:«pw»@db.example",
	"jdbc:oracle:thin:scott/«ti@ger»@db.example:1521/shop",
	"scott/«tiger»@//db.example/shop", "scott/«tiger»@db:1521/shop", "scott/«Tiger9»@orcl",
	"https://«q8Zr2Lw9Xk4Tn7Bv1Md6Hs3Jy5Pc0Fa8»@git.example/a.git",
	"https://«q8Zr2Lw9Xk4Tn7Bv1Md6Hs3Jy5Pc0Fa8»:«x-oauth-basic»@git.example/a.git",
	"https://x-access-token:«abc»@git.example/a.git",
	"https://archive.example/2031/ftp://u:«pw»@example.net/",

	"/login?password=«Zq7x%26Kw9v»&next=1", "/a;password=«a%3Bb»;x=1", "/?password=«Zq@Xw#Kv9»", "/?password=«a;b»&c",
	"/?user%5Bpassword%5D=«a%26b»&x=1", "/?password[0]=«a»&%70assword=«b»", "/?a=1&amp;pwd=«a;b»&amp;c=2",
	"/cb#access_token=«abc»&token_type=bearer", "/?token=«abc»#top", "/a;jsessionid=«A1»?b=2",
	"https://b.example/o?X-Amz-Date=1&X-Amz-Signature=«abc»&X-Amz-Security-Token=«a%2Fb»&sig=«def»&design=1",
	"/maps?key=«AIzaSyD4x9Qw7Lp2Zr8Vn3Kb6Tm1Hc5Jf0Ye»&z=3",
	"jdbc:sqlserver://db:1433;user=ann@corp;password=«a&b=c»;encrypt=true",
	"Server=db;Password=«open sesame»;User Id=ann", "Driver=x;PWD=«{a;b}}c}»;UID=ann", "Password=«a&b»;Data Source=db",
	"password=«a»&user=ann", "host=db password='«a b\\'c»' dbname=shop",
	"/in?next=%2Flogin%3Fpassword%3D«a%2526b%20c»%26x%3D1&y=2",
	"/in?db=postgres%253A%252F%252Fu%253A«p%2540w»%2540db.example&y=2",
	"/in?db=postgres%3A//u%3A«p/w»%40db.example/s",
	"/in/postgres:%2F%2Fu:«pw»@db.example%2Fs",
	"/?f={%22password%22:%22«a,b»%22,%22n%22:1}", "f=%7B%22password%22%3A+%22«a+b»%22%7D",
	`{"db":{"password":"«a\"b»","host":"h"}}`, `{"password":["«a»",«12»,null],"n":"x"}`, `{"token":{"value":"«a»"},"n":1}`,
	`{"u":"https:\/\/u:«p\/w»@h.example\/?token=«a»\u0026b=1","e":"ann@example.com"}`,
	`{"body":"{\"url\":\"/x?password=«a\\\"b»\",\"pwd\":\"«c»\",\"host\":\"h\"}"}`,

	"https://example.net:8443/@ann", "https://h:8080/~a@b", "http://web:3000/users/ann@example.com", "ssh://git@h/a:b@c",
	"x://[::1]/a@b", "postgres://u@h:5432/db", "postgres://db:5432/a%40b", "db:5432/shop?user=ann@example.com",
	"postgres://db.example:5432?user=ann@example.com", "mongodb://h1:1,h2:1/db?u=a@b.example",
	"mailto:someone:else@example", "git@git.example:a.git", "git@git.example:a/b@main", "jdbc:oracle:thin:@db.example:1521/shop",
	"https://christopher.johnson1985@git.example/", "actions/checkout@v4", "golang.org/x/net@latest", "users/ann@example.com",
	"nginx:1.25@sha256:0a1b", "/?q=from%3Aann%40example.com", "/img/a:b@2x.png",
	"/?passwordless=true&design=1&bypass=1&passenger=ann&compass=n&password_length=8&show_password=1",
	"/?page_token=abc&nextPageToken=abc&max_tokens=5&key=name&code=404&password=&token=",
	`{"password":null,"token":false,"cache":"redis://db:6379/0","by":"a@b.example"}`,
}

var textCases = []string{
	"GET /login?password=«Zq7x%26Kw9v» HTTP/1.1",
	`1.2.3.4 - - [17/May/2015:10:05:03 +0000] "GET /?token=«a» HTTP/1.1" 200 "https://e.example/?pwd=«b»" "bot (a@b.example)"`,
	`"GET /?password=" 200`, `"GET /?f={\x22password\x22:\x22«a b»\x22} HTTP/1.1"`,
	"sent userPwd=«a» and password-confirm=«b», then left",
	"could not reach amqp://u:«pw»@mq:5672, mail ann@example.net",
	"see (https://e.example/?token=«a»), <https://e.example/?sig=«b»> or [it](/?pwd=«c(d)»).",
	"<a href='/?token=«a»'>x</a> <loc>/?sig=«b»</loc>",
	"DB_PASSWORD=«a&b=c;d#e f»\r\nexport API_KEY=\"«a b»\" # key\nHOST=db\nPWD=/home/ann",
	"PGPASSWORD=«a» psql -h db.example", "password = «open sesame»", "  password: «open sesame» # old",
	"level=info password=«a» user=ann", "{user=ann, password=«a», host=db}", "{User:ann Password:«a» Host:db}",
	`{'password': '«a»', "pwd"=>"«b»"}`, `{"password": "«cut»`, `d\":1,\"password\":\"«a»\",\"n\":1}`,
	`1,"{""password"":""«a,b»""}",2`, "https://u:«pw»@h.example,ann@example.com",
	"Authorization: Bearer «abc»", `curl -H "X-Api-Key: «abc123»" https://e.example`, "login with password: «hunter2» failed",
	`{:password=>"«a»"}`, "db.password=«p&w=x;y z»", "1,https://e.example/?token=«a»,200", "/?token=«a»,https://e.example/", "see /?token=«a». Then",
	"https://«abcdefghijklmnopqrstuvwxyzabcdefghij»@git.example/", "scp a ann@host:/tmp/a@b at 2031-01-01T10:00:00Z@x",
	"map[Authorization:[«Bearer a»] Accept:[*/*] password:[«a]b»]]", `http.Header{"Authorization":[]string{"«Bearer a»"}}`,
	"Cookie: ASP.NET_SessionId=«lit3py55t21z5v55vlm25s55»; session=«lit3py55t21z5v55vlm25s55»; b=2", "API_KEY_PROD=«a»", "/?id_token_hint=«a»&otp=«1»",
	"app-1  |   password: «correct horse»", "\x1b[36mpassword\x1b[0m=«a» \x1b[36mtoken=\x1b[0m«b»", `password := "«a»"`,
	`{"name":"DB_PASSWORD","value":"«a»"},{"name":"HOST","value":"db"}`, `<add key="DbPassword" value="«a»"/> <x:password>«a b»</x:password> <token> is`,
	"curl -u admin:«a/b» --user 'ann:«a b»' https://e.example", "mongosh --password «a» --token '«a b»' --host db", `["app","--password","«a»","-v"]`,
	`{"cmd":"app --token \"«a b»\"","n":1}`, "https://ann:«12/9x»@example.com",
	"pass=12 fail=0 sig=SIGTERM idempotency_key=3f2a9c1e-77aa-4b1c-9d00-aa11bb22cc33", "mountToken: false", "existingSecret: db-1", "at com.x.Token:42",
	"DB_PASSWORD= DB_HOST=db", "login --password-stdin r.example --token -", "docker run -u 1000:1000 app",
	"sqlplus scott/«tiger»@orcl", "dsn=app:«pw»@tcp(db)/shop ok",

	"try redis://db:6379/0 or mail ann@example.net", "http://db:$PORT is down, mail ann@example.net",
	"invalid password: too short", `{"error":"password: must be longer"}`, "if password == other", "Signature: the act of signing",
	"token: ${{ secrets.TOKEN }}", `DB_PASSWORD="${PW}" run -v "$PWD":/app`, "PASSWORD=«${PW:-hunter2}»", "`API_KEY`: the key",
	"{id:1,email:ann@example.com}", "at 12:30@home", "arn:aws:secretsmanager:eu:1:secret:name", "unexpected token: 12345",
}

func TestFind(t *testing.T) {
	for _, want := range append(textCases, urlCases...) {
		text := unmark.Replace(want)
		if got := mark(text, Find(text)); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestFindInURL(t *testing.T) {
	for _, want := range append(urlCases, "/?password=«a b)»&c=1", "amqp://u:«a@b c d e f g»@mq.example", "{\"password\":\n[\n\"«a»\"]}") {
		text := unmark.Replace(want)
		if got := mark(text, FindInURL(text)); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestDropLogin(t *testing.T) {
	for _, marked := range []string{
		"postgres://«app:p@ss/Secret@»db.example/shop", "jdbc:postgresql://«app:Secret@»db.example/shop?user=me@example.com",
		"mongodb://«app:a#b@»h1:1,h2:2/db", "https://«ann@»h/", "//«u:p@»h", "«app:p@ss@»tcp(db:3306)/shop", "«git@»git.example:a.git",
		"jdbc:oracle:thin:«scott/tiger»@db.example:1521/shop", "https://«@»h/", "sip:«u:p@»h",
		"jdbc:oracle:thin:@db.example:1521/shop", "mailto:ann@example.com", "ann@example.com", "/a/b@c", "https://h/?u=ftp://u:p@h", "",
	} {
		before, rest, _ := strings.Cut(marked, "«")
		_, after, _ := strings.Cut(rest, "»")
		if got := DropLogin(unmark.Replace(marked)); got != before+after {
			t.Errorf("%s gives %s", marked, got)
		}
	}
}

func TestNameKind(t *testing.T) {
	for kind, names := range map[Kind]string{
		Password: "password PASSWORD PassWord userPwd password-confirm password_confirmation password[0] user[pass] PGPASSWORD " +
			"db.pw newPassword2 passphrase MYSQL_PWD passwordHash",
		Token: "access_token refresh_token id_token token client_secret secret api_key apikey apiKey APIKey X-Api-Key sig signature " +
			"X-Amz-Signature X-Amz-Security-Token X-Goog-Signature AWS_SECRET_ACCESS_KEY password_reset_token code_verifier client_assertion",
		None: "passwordless design bypass passport pass_rate token_type tokens pageToken key code secretary password_file " +
			"hasPassword X-Amz-SignedHeaders SignatureVersion AWSAccessKeyId monkey upward",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := NameKind(name); got != kind {
				t.Errorf("%s has kind %d, want %d", name, got, kind)
			}
		}
	}
}

func TestNamesCountInAnyCase(t *testing.T) {
	for name := range strings.FieldsSeq("password passwd pwd pass userpwd password[0] token id_token secret api_key apikey sig signature") {
		want := NameKind(name)
		for capitals := range 1 << len(name) {
			spelled := []byte(name)
			for i, c := range spelled {
				if capitals>>i&1 != 0 && isLower(c) {
					spelled[i] = c - 'a' + 'A'
				}
			}
			if got := NameKind(string(spelled)); got != want || got == None {
				t.Fatalf("%s has kind %d, and %s has %d", spelled, got, name, want)
			}
		}
	}
}

func TestRedactKeepsJSONValid(t *testing.T) {
	if got := Redact(`{"password":1234,"token":"a"}`); got != `{"password":"xxxxx","token":"xxxxx"}` {
		t.Error(got)
	}
}

func TestAppendRedactWritesOnlyItsResult(t *testing.T) {
	buffer := []byte(strings.Repeat("#", 200))
	const want = "##/?pwd=xxxxx&a=%2F"
	if got, _ := AppendRedact(buffer[:2], "/?pwd=a-long-one&a=%2F"); string(got) != want || strings.Trim(string(buffer[len(want):]), "#") != "" {
		t.Errorf("got %q in %q", got, buffer)
	}
}

func TestCleanTextAllocatesNothing(t *testing.T) {
	const url = "https://ann@example.net:8443/caf%C3%A9?keyword=a+b&author=x#top"
	if n := testing.AllocsPerRun(10, func() { RedactURL(url); Find(url) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestASecretOnLaterLinesIsNoticed(t *testing.T) {
	for text, want := range map[string]bool{
		"-----BEGIN RSA PRIVATE KEY-----\n": true, "KEY_SECRET=\"-----BEGIN PRIVATE KEY-----\n": true, "  password: |-\n": true, "\"token\":\n": true,
		"-----BEGIN CERTIFICATE-----\n": false, "password: a\n": false, "Password:\n": false,
	} {
		if _, got := AppendRedact(nil, text); got != want {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
