package form_test

import (
	"database/sql"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent/form"
)

func TestEachOfTwoTagsKeepsItsDirection(t *testing.T) {
	type account struct {
		Admin bool   `schema:"-" url:"admin"`
		Name  string `schema:"name" url:"-"`
		IDs   []int  `schema:"id" url:"ids,comma"`
	}
	for query, want := range map[string]account{"admin=true&name=a&id=1": {Name: "a", IDs: []int{1}}, "ids=1,2": {IDs: []int{1, 2}}} {
		var got account
		if err := form.Unmarshal(query, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", query, got, err)
		}
	}
	if got := must(form.Marshal(account{true, "a", []int{1, 2}})); got != "admin=true&ids=1,2" {
		t.Errorf("Marshal gave %q", got)
	}
}

type row struct {
	Gift  bool   `form:"gift"`
	SKU   string `form:"sku,required"`
	Count int    `form:"n,default=1"`
}

func TestCheckboxesInRowsWithoutIndexes(t *testing.T) {
	for _, query := range []string{
		"r[][sku]=a&r[][gift]=0&r[][gift]=1&r[][sku]=b&r[][gift]=0",
		"r[][gift]=0&r[][gift]=1&r[][sku]=a&r[][gift]=0&r[][sku]=b",
	} {
		var got struct{ R []row }
		if err := form.Unmarshal(query, &got); err != nil || !slices.Equal(got.R, []row{{true, "a", 1}, {false, "b", 1}}) {
			t.Errorf("%q gave %+v, %v", query, got, err)
		}
	}
}

func TestEveryBadFieldIsReported(t *testing.T) {
	var target struct {
		Rows []row
		Main row
		Page int
	}
	err := form.Unmarshal("Page=x&Rows[1][n]=y&Rows[1][sku]=a&Rows[2]=&Main=", &target)
	first, _ := errors.AsType[*form.FieldError](err)
	got := []string{first.Field}
	for _, other := range first.Others {
		got = append(got, other.Field)
	}
	if want := []string{"Rows[0][sku]", "Rows[1][n]", "Rows[2][sku]", "Main[sku]", "Page"}; !slices.Equal(got, want) || !strings.HasSuffix(err.Error(), "(and 4 more)") {
		t.Errorf("got %q: %v", got, err)
	}
	if err := form.Unmarshal(strings.Repeat("Rows[][n]=x&", 100), &target); !strings.HasSuffix(err.Error(), "(and 31 more)") {
		t.Errorf("200 faults gave %v", err)
	}
}

func TestEverydayTypes(t *testing.T) {
	type (
		day     time.Time
		wrapper struct{ time.Time }
	)
	leapDay := time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]any{
		"F=a+b":                      field(``, sql.NullString{String: "a b", Valid: true}),
		"F=0":                        field(``, sql.Null[int]{Valid: true}),
		"F=":                         field(``, sql.NullTime{}),
		"F=2024-02-29T00%3A00%3A00Z": field(``, day(leapDay)),
		"F=29.02.2024":               field(`layout:"02.01.2006"`, wrapper{leapDay}),
		"F=a%2Cb":                    field(`del:","`, []string{"a", "b"}),
	} {
		got := reflect.New(reflect.TypeOf(want))
		if err := form.Unmarshal(text, got.Interface()); err != nil || !reflect.DeepEqual(got.Elem().Interface(), want) || must(form.Marshal(want)) != text {
			t.Errorf("%q gave %+v, %v; and %+v gave %q", text, got.Elem(), err, want, must(form.Marshal(want)))
		}
	}
}

func TestZonesAndFractions(t *testing.T) {
	var got struct {
		Paid time.Time `layout:"2006-01-02 15:04 MST"`
		Sent time.Time `form:",unix"`
	}
	if err := form.Unmarshal("Paid=2009-01-13+20:00+PST", &got); !errors.Is(err, form.ErrValue) {
		t.Errorf("an unknown zone gave %v, %v", got.Paid, err)
	}
	err := form.Options{Location: time.FixedZone("PST", -8*3600)}.Unmarshal("Paid=2009-01-13+20:00+PST&Sent=-1.25", &got)
	if err != nil || got.Paid.UTC().Hour() != 4 || got.Sent.UnixMilli() != -1250 {
		t.Errorf("got %v, %v", got, err)
	}
}
