//go:build !purego

package kernel

import (
	"reflect"
	"unsafe"
)

// A Record reaches a struct's strings by their offsets. Through package reflect, whose
// checks its caller has made once for the type, that takes longer than encoding them.
type Record struct{ base unsafe.Pointer }

// A StringField is a field of a struct, not of an embedded one, whose kind is string.
type StringField struct{ offset uintptr }

// NewStringField returns the place of such a field.
func NewStringField(f reflect.StructField) StringField { return StringField{f.Offset} }

// RecordOf takes a struct that is addressable, or else was not reached through an unexported field.
func RecordOf(v reflect.Value) Record {
	if v.CanAddr() {
		return Record{unsafe.Pointer(v.UnsafeAddr())}
	}
	// An interface's second word points to its value, unless that is one pointer and so holds no string.
	held := v.Interface()
	return Record{(*[2]unsafe.Pointer)(unsafe.Pointer(&held))[1]}
}

// Get returns a field of the record's own type.
func (r Record) Get(f StringField) string { return *(*string)(unsafe.Add(r.base, f.offset)) }

// Set sets such a field of an addressable struct.
func (r Record) Set(f StringField, value string) { *(*string)(unsafe.Add(r.base, f.offset)) = value }
