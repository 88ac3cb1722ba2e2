//go:build purego

package kernel

import "reflect"

// A Record reaches a struct's strings. Without unsafe, that takes reflection.
type Record struct{ value reflect.Value }

// A StringField is a field of a struct, not of an embedded one, whose kind is string.
type StringField struct{ index int }

// NewStringField returns the place of such a field.
func NewStringField(f reflect.StructField) StringField { return StringField{f.Index[0]} }

// RecordOf takes a struct.
func RecordOf(v reflect.Value) Record { return Record{v} }

// Get returns a field of the record's own type.
func (r Record) Get(f StringField) string { return r.value.Field(f.index).String() }

// Set sets such a field of an addressable struct.
func (r Record) Set(f StringField, value string) { r.value.Field(f.index).SetString(value) }
