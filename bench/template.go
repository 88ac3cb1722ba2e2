package main

import (
	stdtemplate "github.com/std-uritemplate/std-uritemplate/go/v2"
	yosida "github.com/yosida95/uritemplate/v3"

	"github.com/percent/percent/uritemplate"
)

const searchTemplate = "https://api.example.com/v1/{lang}/sessions/{session}/search{?q,sort,tag*,next}"

// templateVariables is one set of variables, as each package takes it.
type templateVariables struct {
	inStruct *search
	inMap    map[string]any
	yosida   yosida.Values
}

func variablesOf(s search) templateVariables {
	v := templateVariables{&s, map[string]any{"tag": []string{s.Source, s.Medium}}, yosida.Values{"tag": yosida.List(s.Source, s.Medium)}}
	for name, text := range map[string]string{"lang": s.Language, "session": s.Session, "q": s.Query, "sort": s.Sort, "next": s.Next} {
		v.inMap[name], v.yosida[name] = text, yosida.String(text)
	}
	return v
}

func templateComparisons(structs []search) []comparison {
	const withoutList = "https://api.example.com/v1/{lang}/sessions/{session}/search{?q,sort,next}"
	vars := convertAll(structs[:300], variablesOf) // few enough to be in the cache, as variables that were just set are
	ours, peer := uritemplate.MustParse(searchTemplate), yosida.MustNew(searchTemplate)
	oursWithoutList, peerWithoutList := uritemplate.MustParse(withoutList), yosida.MustNew(withoutList)
	return []comparison{
		eachOf("`Expand` from a map", "yosida95/uritemplate", 6, vars,
			func(v *templateVariables) { keptString = must(ours.Expand(v.inMap)) },
			func(v *templateVariables) { keptString = must(peer.Expand(v.yosida)) }),
		eachOf("`Expand` from a struct", "yosida95/uritemplate, from a map", 0, vars,
			func(v *templateVariables) { keptString = must(oursWithoutList.Expand(v.inStruct)) },
			func(v *templateVariables) { keptString = must(peerWithoutList.Expand(v.yosida)) }),
		eachOf("`Parse` and `Expand`", "std-uritemplate", 0, vars,
			func(v *templateVariables) { keptString = must(uritemplate.MustParse(searchTemplate).Expand(v.inMap)) },
			func(v *templateVariables) { keptString = must(stdtemplate.Expand(searchTemplate, v.inMap)) }),
	}
}
