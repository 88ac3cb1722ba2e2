package shape

import (
	"github.com/percent/percent/internal/kernel"
)

// A label is a name and its '=', in two words with zeros after them.
type label struct{ low, high uint64 }

const labelLen = 16

// noLabel ends in no '=', so no field has it.
var noLabel = label{low: 1}

// labelMasks holds, for each length, the mask of so many bytes.
var labelMasks = func() (masks [labelLen + 1]label) {
	for n := range masks {
		masks[n] = label{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// Labels finds a struct's fields with no call and no branch on the name. It leaves
// out a field with a long name or a high number, and one whose slot is taken.
type Labels struct {
	multiplier uint64
	strings    uint64 // a bit for each field that IsString
	slots      [256]uint8
	fields     [64]labelled
}

type labelled struct {
	label
	place    kernel.StringField
	isString bool
}

// newLabels tries a few multipliers for one that gives each field a slot.
func newLabels(fields []Field) *Labels {
	l := &Labels{multiplier: 0x9E3779B97F4A7C15}
	for try := 1; !l.fill(fields) && try < 16; try++ {
		l.multiplier *= 0xD1342543DE82EF95
	}
	return l
}

func (l *Labels) fill(fields []Field) (allFit bool) {
	var taken [len(l.slots)]bool
	allFit = true
	for n, f := range fields[:min(len(fields), len(l.fields))] {
		if len(f.Name) < labelLen {
			own := bytewiseLabel(f.Name + "=")
			slot := l.slot(own)
			l.fields[n], l.slots[slot] = labelled{own, f.Place, f.IsString}, uint8(n)
			if f.IsString {
				l.strings |= 1 << n
			}
			allFit, taken[slot] = allFit && !taken[slot], true
		}
	}
	return allFit
}

func (l *Labels) slot(of label) uint8 { return uint8((of.low + 3*of.high) * l.multiplier >> 56) }

func bytewiseLabel(text string) (l label) {
	for i := len(text) - 1; i >= 0; i-- {
		l = label{l.low<<8 | uint64(text[i]), l.high<<8 | l.low>>56}
	}
	return l
}

// A Sorting says what [Labels.Sort] has made of a form's pairs. Its masks have a bit for each field.
type Sorting struct {
	FieldOf []int8    // for each pair, or -1
	FirstOf [64]int32 // for each field that has a pair
	Strings uint64    // the strings that have been set
	Others  uint64    // the other fields that have a pair
}

// Sort finds the field whose name each pair spells before its '=', and sets each string from
// its first pair. The record is of the labels' struct, and FieldOf must have room for the pairs.
func (l *Labels) Sort(into *Sorting, record kernel.Record, text string, pairs []kernel.Pair) {
	var found uint64
	fieldOf := into.FieldOf[:len(pairs)]
	for i := range pairs {
		p := &pairs[i]
		own := noLabel
		if length := uint(p.KeyEnd + len("=") - p.Start); length <= labelLen {
			if p.Start+labelLen <= len(text) {
				own.low, own.high = kernel.Words(text, p.Start)
				own.low, own.high = own.low&labelMasks[length].low, own.high&labelMasks[length].high
			} else if p.HasValue() {
				own = bytewiseLabel(text[p.Start : p.KeyEnd+len("=")])
			}
		}
		n := l.slots[l.slot(own)] & 63
		field := &l.fields[n]
		if field.label != own {
			fieldOf[i] = -1
			continue
		}
		if fieldOf[i] = int8(n); found&(1<<n) == 0 {
			found, into.FirstOf[n] = found|1<<n, int32(i)
			if field.isString {
				record.Set(field.place, text[p.KeyEnd+len("="):p.End])
			}
		}
	}
	into.Strings, into.Others = found&l.strings, found&^l.strings
}
