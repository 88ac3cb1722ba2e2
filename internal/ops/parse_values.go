package ops

import (
	"context"
	"slices"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uri"
)

// maxValues bounds how often one URL is searched and copied.
const maxValues = 64

const domainName = "domain"

func gettableNames() []string { return append(partNames(), domainName) }

// A getter appends one value of a URI. An error's offset is into [parser.leaves].
type getter func(dst []byte, u uri.URI, ref reference) (out []byte, present bool, err error)

// extract returns the job for --get and --param.
func (p *parser) extract(o parseOptions) (job.Job, error) {
	if len(o.Get)+len(o.Param) > maxValues {
		return nil, job.Faultf("{--get} and {--param} can be given at most %d times in all", maxValues)
	}
	hasParams := len(o.Param) > 0
	var names []string
	var getters []getter
	for order := o.names; len(o.Get)+len(o.Param) > 0; order = order[min(len(order), 1):] {
		asked, getterOf := &o.Get, p.partGetter
		if len(o.Get) == 0 || len(order) > 0 && order[0] == "param" {
			asked, getterOf = &o.Param, p.paramGetter
		}
		get, err := getterOf((*asked)[0])
		if err != nil {
			return nil, err
		}
		names, getters, *asked = append(names, (*asked)[0]), append(getters, get), (*asked)[1:]
	}
	return job.Extract{Traits: takesFromURL, Names: names, Take: func(dst, src []byte, ends []job.End) ([]byte, error) {
		ref, most := p.reference(src), len(dst)+3*len(src)+1<<20
		u, err := p.read(ref.text)
		if err != nil {
			return dst, ref.fault(err)
		}
		for i, get := range getters {
			if o.hasLeft() {
				return dst, context.Canceled
			}
			if dst, ends[i].Present, err = get(dst, u, ref); err != nil {
				return dst, leafFault(err, 0, p.leaves(u, ref), ref)
			}
			if ends[i].Offset = len(dst); len(dst) > most {
				return dst, &job.Fault{Problem: "the values repeat too much of a long URL", Hint: "ask for each one once"}
			}
		}
		if hasParams && slices.ContainsFunc(ends, isAbsent) && hasEntities(ref.text) {
			return dst, fromHTML
		}
		return dst, ref.paramNotice()
	}}, nil
}

func isAbsent(value job.End) bool { return !value.Present }

func (p *parser) partGetter(name string) (getter, error) {
	if name == domainName {
		return func(dst []byte, u uri.URI, _ reference) ([]byte, bool, error) { return appendDomain(dst, u) }, nil
	}
	part, err := partNamed(name)
	if err != nil {
		return nil, unknownName("part", name, gettableNames())
	}
	return func(dst []byte, u uri.URI, _ reference) ([]byte, bool, error) {
		text, present := p.part(u, part)
		return append(dst, text...), present, nil
	}, nil
}

func (p *parser) paramGetter(name string) (getter, error) {
	key, err := bytesIn(p.charset, "param", name)
	plus := uri.PlusEither
	if p.queryMode == percent.Plus {
		plus = uri.PlusSpace
	}
	return func(dst []byte, u uri.URI, ref reference) (_ []byte, present bool, err error) {
		leaves := p.leaves(u, ref)
		query, _ := leaves.Span(uri.PartQuery)
		for param := range uri.Query(leaves.text[query.Start:query.End]).ParamsSep(p.separators) {
			if !param.KeyIs(key, plus) && (key == name || escape.IsASCII(param.Key) || !param.KeyIs(name, plus)) {
				continue
			}
			if dst, err = p.appendDecoded(dst, param.Value, p.queryMode); err != nil {
				err = textFault(err, query.Start+param.Offset+len(param.Key)+1)
			}
			return dst, true, err
		}
		return dst, false, nil
	}, err
}
