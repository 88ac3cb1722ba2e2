package escape

import (
	"testing"
	"unicode/utf8"
)

func TestReadersAtAnOffset(t *testing.T) {
	for _, tt := range []struct {
		src       string // the place is offset 1
		c         byte
		afterByte int
		r         rune
		afterRune int
		stray     bool
	}{
		{"-a", 'a', 2, 'a', 2, false},
		{"-%4a", 'J', 4, 'J', 4, false},
		{"-%4", '%', 2, '%', 2, true},
		{"-%4g", '%', 2, '%', 2, true},
		{"-%g4", '%', 2, '%', 2, true},
		{"-é", 0xC3, 2, 'é', 3, false},
		{"-%C3\xA9x", 0xC3, 4, 'é', 5, false},
		{"-\xF0%9F\x98%80%80", 0xF0, 2, '😀', 9, false},
		{"-%EF%BF%BD", 0xEF, 4, utf8.RuneError, 10, false},
		{"-%E9%A7", 0xE9, 4, -1, 4, false},
		{"-%E9%A7a", 0xE9, 4, -1, 4, false},
		{"-%C0%AF", 0xC0, 4, -1, 4, false},
		{"-%ED%A0%80", 0xED, 4, -1, 4, false},
		{"-%80", 0x80, 4, -1, 4, false},
	} {
		if c, next := ByteAt(tt.src, 1); c != tt.c || next != tt.afterByte {
			t.Errorf("ByteAt(%q) = %#x, %d", tt.src, c, next)
		}
		if c, ok := At(tt.src, 1); ok != (tt.afterByte == 4) || ok && c != tt.c {
			t.Errorf("At(%q) = %#x, %v", tt.src, c, ok)
		}
		if r, next, ok := RuneAt(tt.src, 1); ok != (tt.r >= 0) || ok && r != tt.r || next != tt.afterRune {
			t.Errorf("RuneAt(%q) = %U, %d, %v", tt.src, r, next, ok)
		}
		if got := IsStray(tt.src, 1); got != tt.stray {
			t.Errorf("IsStray(%q) = %v", tt.src, got)
		}
	}
}

func TestOffsetsOfDecodedBytes(t *testing.T) {
	const src = "a%20%%41%4"
	starts := []int{0, 1, 4, 5, 8, 9, 10}
	for n, want := range starts {
		if skipped, back := Skip(src, n), StepBack(src, len(starts)-1-n); skipped != want || back != want {
			t.Errorf("byte %d: Skip gives %d and StepBack %d, want %d", n, skipped, back, want)
		}
	}
}

func TestWhole(t *testing.T) {
	for src, want := range map[string]int{"": 0, "%": 0, "a%4": 1, "a%g": 3, "a%41": 4, "%%": 1} {
		if got := Whole(src); got != want {
			t.Errorf("Whole(%q) = %d, want %d", src, got, want)
		}
	}
}
