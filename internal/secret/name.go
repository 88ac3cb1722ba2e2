package secret

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// longestName is how much of a name's end is read.
const longestName = 96

// NameKind returns the kind of the value of a parameter, field or setting with
// this decoded name: [Password], [Token] or [None].
func NameKind(name string) Kind {
	if kind, sure := nameKind(name); sure {
		return kind
	}
	return None
}

// nameKind also knows names such as "key", which hold a token only sometimes.
func nameKind(name string) (kind Kind, sure bool) {
	name = name[max(len(name)-longestName, 0):]
	stem := stemOf(name)
	if stem == None {
		return None, false
	}
	var buffer [2 * longestName]byte
	words := kernel.String(appendWords(buffer[:0], name))
	before, last := cutLastWord(words)
	rest, previous := cutLastWord(before)
	_, third := cutLastWord(rest)
	switch {
	case stem == Password && namesPassword(words):
		return Password, true
	case last == "sig" && isDigitAt(name, len(name)-1): // a search engine signs each click so
	case namesToken(previous, last):
		return Token, true
	case isQualifier(last) && namesToken(third, previous):
		return Token, true
	case last == "key" && !isAnyWord(previous, "idempotency", "cache", "object", "public", "partition", "primary", "site"):
		return Token, false
	case isAnyWord(last, "auth", "session", "sid", "credentials"), previous == "session" && last == "id", words == "code", words == "ticket":
		return Token, false
	}
	return None, false
}

// A knownName is the last name of a secret that was read. In a log it comes again on the next line.
type knownName struct {
	text [32]byte // a copy, as an inner layer's text is overwritten
	size int
	kind Kind
	sure bool
}

// kindOf is [nameKind].
func (k *knownName) kindOf(name string) (kind Kind, sure bool) {
	if name == string(k.text[:k.size]) {
		return k.kind, k.sure
	}
	if kind, sure = nameKind(name); kind != None && len(name) <= len(k.text) {
		k.size, k.kind, k.sure = copy(k.text[:], name), kind, sure
	}
	return kind, sure
}

// stemOf is a quick test for letters that the name of every password has, or else
// that of every token.
func stemOf(name string) (kind Kind) {
	var window uint32
	for i := range len(name) {
		window = window<<8&0xFFFFFF | uint32(name[i]|0x20)
		if window&0xFFFF == 'p'<<8|'w' {
			return Password
		}
		switch window {
		case 'p'<<16 | 'a'<<8 | 's', 'p'<<16 | 's'<<8 | 'w':
			return Password
		case 't'<<16 | 'o'<<8 | 'k', 's'<<16 | 'e'<<8 | 'c', 'k'<<16 | 'e'<<8 | 'y', 's'<<16 | 'i'<<8 | 'g',
			'a'<<16 | 'u'<<8 | 't', 's'<<16 | 'e'<<8 | 's', 'j'<<16 | 'w'<<8 | 't', 'c'<<16 | 'o'<<8 | 'd',
			'a'<<16 | 's'<<8 | 's', 's'<<16 | 'a'<<8 | 'm', 'h'<<16 | 'm'<<8 | 'a', 't'<<16 | 'i'<<8 | 'c',
			's'<<16 | 'i'<<8 | 'd', 'c'<<16 | 'r'<<8 | 'e', 'o'<<16 | 't'<<8 | 'p', 'c'<<16 | 'v'<<8 | 'c', 'c'<<16 | 'v'<<8 | 'v':
			kind = Token
		}
	}
	return kind
}

// appendWords appends the words of a name in lower case, with a space between
// them. Whatever is no letter parts words, as a capital does in camel case.
func appendWords(dst []byte, name string) []byte {
	for i := range len(name) {
		c, before := name[i], byteAt(name, i-1)
		if !escape.IsLetter(c) {
			continue
		}
		if len(dst) > 0 && (!escape.IsLetter(before) || isUpper(c) && isLower(before) && !isInStem(name, i)) {
			dst = append(dst, ' ')
		}
		dst = append(dst, c|0x20)
	}
	return dst
}

// isInStem reports whether offset i lies inside a word that names a secret, where a
// capital starts no other word: "ToKen" is no camel case.
func isInStem(name string, i int) bool {
	for _, stem := range [...]string{"password", "passwd", "passphrase", "pass", "pwd", "token", "secret", "signature", "sig", "apikey", "api", "key"} {
		for start := max(i-len(stem)+1, 0); start < i && start+len(stem) <= len(name); start++ {
			if name[start]|0x20 == stem[0] && strings.EqualFold(name[start:start+len(stem)], stem) {
				return true
			}
		}
	}
	return false
}

func cutLastWord(words string) (before, last string) {
	i := strings.LastIndexByte(words, ' ')
	return words[:max(i, 0)], words[i+1:]
}

func namesPassword(words string) bool {
	for after := ""; words != ""; {
		var word string
		words, word = cutLastWord(words)
		_, previous := cutLastWord(words)
		if word == "word" && previous == "pass" || word == "phrase" && previous == "pass" {
			continue
		}
		if isPasswordWord(word, after) {
			return !asksAboutPassword(previous)
		}
		if describesPassword(word) {
			return false
		}
		after = word
	}
	return false
}

// isPasswordWord reports whether word means a password before the word after.
func isPasswordWord(word, after string) bool {
	for _, stem := range [...]string{"password", "passwd", "passphrase", "passwort", "passcode", "pwd", "pswd"} {
		if _, rest, ok := strings.Cut(word, stem); ok {
			return rest == "" || len(stem) > len("pswd") && !describesPassword(rest) || repeatsPassword(rest)
		}
	}
	switch word {
	case "pass", "pw", "dbpass", "userpass", "adminpass", "newpass", "oldpass", "sshpass", "storepass", "keypass", "rootpw", "bindpw":
		return after == "" || repeatsPassword(after)
	}
	return false
}

func repeatsPassword(word string) bool {
	return isAnyWord(word, "confirm", "confirmation", "again", "repeat", "new", "old", "hash")
}

// describesPassword reports whether a word after "password" makes it the name of
// something else, as in "password_length".
func describesPassword(word string) bool {
	switch word {
	case "less", "length", "len", "min", "max", "policy", "strength", "required", "enabled", "disabled", "protected",
		"reset", "changed", "updated", "expired", "expires", "expiry", "age", "at", "date", "count", "attempts",
		"file", "path", "url", "uri", "id", "type", "mode", "method", "field", "label", "prompt", "page",
		"authentication", "encryption", "algorithm", "encoder", "error", "token":
		return true
	}
	return false
}

// asksAboutPassword is describesPassword for the word before, as in "show_password".
func asksAboutPassword(word string) bool {
	return isAnyWord(word, "has", "is", "show", "hide", "forgot", "remember", "require", "requires", "using", "boarding")
}

// isQualifier reports whether a word after a token's name leaves it one, as in "API_KEY_PROD".
func isQualifier(word string) bool {
	return isAnyWord(word, "prod", "production", "dev", "test", "staging", "live", "old", "new", "hint", "data", "value")
}

func namesToken(previous, last string) bool {
	if prefix, ok := strings.CutSuffix(last, "token"); ok {
		if prefix == "" {
			prefix = previous
		}
		// These say where a listing goes on, and grant nothing.
		return !isAnyWord(prefix, "page", "nextpage", "next", "continuation", "pagination", "cursor", "sync", "skip", "delta", "unexpected")
	}
	if prefix, ok := strings.CutSuffix(last, "key"); ok {
		if prefix == "" {
			prefix = previous
		}
		return strings.HasSuffix(prefix, "api") || isAnyWord(prefix, "secret", "access", "secretaccess", "private", "auth", "app",
			"account", "subscription", "license", "signing", "encryption", "master", "client", "shared", "session", "functions")
	}
	switch last {
	case "sig", "jwt", "hmac", "authorization", "jsessionid", "phpsessid", "sessionid", "samlresponse", "otp", "totp", "cvc", "cvv":
		return true
	case "verifier":
		return previous == "code"
	case "assertion":
		return previous == "client"
	case "base":
		return previous == "key"
	}
	return strings.HasSuffix(last, "secret") && previous != "existing" || strings.HasSuffix(last, "signature")
}
