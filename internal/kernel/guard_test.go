//go:build linux || darwin

package kernel

import (
	"math/rand/v2"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// guardedPage returns a page between two that fault when touched.
func guardedPage(t *testing.T) []byte {
	t.Helper()
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	page := pages[size : 2*size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return page
}

func TestNoAccessOutsideBuffers(t *testing.T) {
	input, output := guardedPage(t), guardedPage(t)
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(4, 4))
		for n := range 301 {
			for _, room := range []int{0, n / 2, n, n + 31, 3 * n, 3*n + 31, rng.IntN(Room), rng.IntN(1000)} {
				text, r := randomText(rng, n), randomRules(rng)

				copy(input, text)
				checkAll(t, output[:room:room], String(input[:n]), r)

				copy(input[len(input)-n:], text)
				checkAll(t, output[len(output)-room:], String(input[len(input)-n:]), r)
			}
			checkUnixLines(t, rng, output[:n:n])
			checkUnixLines(t, rng, output[len(output)-n:])
		}
	})
}

func TestEncodePiecesStaysInItsBuffers(t *testing.T) {
	input, output := guardedPage(t), guardedPage(t)
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(9, 9))
		for room := range 2000 {
			checkPieces(t, rng, output[len(output)-room:], func(text string) string {
				at := room % 2 * (len(input) - len(text))
				return String(input[at : at+copy(input[at:], text)])
			})
		}
	})
}

func TestBase64StaysInItsBuffers(t *testing.T) {
	input, output := guardedPage(t), guardedPage(t)
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(6, 4))
		for n := range 301 {
			checkBase64(t, func(n int) []byte { return output[len(output)-n:] }, fillWithBase64(rng, input[len(input)-n:]))
		}
	})
}
