package main

import (
	"net/url"
	"os"
	"os/exec"

	"github.com/valyala/fasthttp"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
)

func init() { register("codec", codecSuite) }

// childVariable marks the run that is built with the purego tag.
const childVariable = "PERCENT_BENCH_PUREGO"

var codecForms = [4]string{"AppendEncode / fasthttp", "AppendDecode / fasthttp", "Encode / net/url", "Decode / net/url"}

// codecFloors has the least acceptable ratio for each tier, group and form.
var codecFloors = map[kernel.Tier]map[string][4]float64{
	kernel.AVX512:   {cleanGroup: {2.2, 2.2, 2.5, 4}, shortGroup: {5, 5.5, 4, 4}, bulkGroup: {28, 22, 24, 25}},
	kernel.AVX2:     {cleanGroup: {1.8, 1.8, 2, 3}, shortGroup: {3.5, 3, 2.8, 3.3}, bulkGroup: {16, 8, 12, 12}},
	kernel.Portable: {cleanGroup: {1, 1, 1.2, 2}, shortGroup: {1.6, 1.5, 2, 2}, bulkGroup: {3, 1.8, 4, 3}},
}

// Results go here, so that the compiler keeps the work that makes them.
var (
	keptBytes  []byte
	keptString string
	keptError  error
	keptLen    int
)

func codecSuite() {
	workloads := codecWorkloads()
	tiers := kernel.Tiers()
	if len(tiers) == 1 {
		codecTier(tiers[0], workloads)
		return
	}
	for _, tier := range tiers[:len(tiers)-1] {
		codecTier(tier, workloads)
	}
	if selected("portable") {
		child := exec.Command("go", "run", "-tags", "purego", ".", "-time", budget.String(), "codec")
		child.Env, child.Stdout, child.Stderr = append(os.Environ(), childVariable+"=1"), os.Stdout, os.Stderr
		check(child.Run())
	}
}

// codecTier holds the Append forms against fasthttp, and the string forms against net/url.
func codecTier(tier kernel.Tier, workloads []workload) {
	if !selected(tier.String()) {
		return
	}
	defer kernel.Use(tier)()
	printHeader("Codec, "+tier.String()+" tier", append([]string{"Workload"}, codecForms[:]...)...)
	ratios := map[string]*[4][]float64{cleanGroup: {}, shortGroup: {}, bulkGroup: {}}
	for _, w := range workloads {
		cells := []string{w.name}
		for form, c := range codecComparisons(w) {
			times := race(c.ours, c.peer)
			cells = append(cells, figure(times[0], c.values, c.bytes)+" / "+figure(times[1], c.values, c.bytes))
			ratios[w.group][form] = append(ratios[w.group][form], float64(times[1])/float64(times[0]))
		}
		printRow(cells...)
	}
	var bars []bar
	for _, group := range []string{cleanGroup, shortGroup, bulkGroup} {
		cells := []string{"**" + group + "**"}
		for form := range codecForms {
			ratio := geometricMean(ratios[group][form])
			cell := "**" + formatRatio(ratio) + "**"
			if floor := codecFloors[tier][group][form]; floor > 0 {
				cell += " (floor " + verdict(ratio, floor) + ")"
			}
			cells, bars = append(cells, cell), append(bars, bar{group, codecForms[form], ratio})
		}
		printRow(cells...)
	}
	if *chartPath != "" && tier == kernel.Tiers()[0] {
		drawChart("Times as fast as the peer, on the "+tier.String()+" tier", bars)
	}
}

// codecComparisons writes each loop out: a call through a function value would
// be a large share of the time of a short value.
func codecComparisons(w workload) [4]comparison {
	encoded := make([]string, len(w.values))
	for i, v := range w.values {
		encoded[i] = string(percent.Encode(v, percent.Component))
	}
	rawStrings, rawBytes := packed[string](w.values), packed[[]byte](w.values)
	encodedStrings, encodedBytes := packed[percent.Encoded](encoded), packed[[]byte](encoded)
	buf := make([]byte, 0, 64<<10)

	forms := [4]comparison{{
		bytes: totalLen(w.values),
		ours: func() {
			for _, v := range rawBytes {
				keptBytes = percent.AppendEncode(buf, v, percent.Component)
			}
		},
		peer: func() {
			for _, v := range rawBytes {
				keptBytes = fasthttp.AppendQuotedArg(buf, v)
			}
		},
	}, {
		bytes: totalLen(encoded),
		ours: func() {
			for _, v := range encodedBytes {
				keptBytes, keptError = percent.AppendDecode(buf, v, percent.Plus)
			}
		},
		peer: func() {
			for _, v := range encodedBytes {
				keptBytes = fasthttp.AppendUnquotedArg(buf, v)
			}
		},
	}, {
		bytes: totalLen(w.values),
		ours: func() {
			for _, v := range rawStrings {
				keptString = string(percent.Encode(v, percent.Component))
			}
		},
		peer: func() {
			for _, v := range rawStrings {
				keptString = url.QueryEscape(v)
			}
		},
	}, {
		bytes: totalLen(encoded),
		ours: func() {
			for _, v := range encodedStrings {
				keptString, keptError = percent.Decode(v, percent.Strict)
			}
		},
		peer: func() {
			for _, v := range encodedStrings {
				keptString, keptError = url.PathUnescape(string(v))
			}
		},
	}}
	if w.group != bulkGroup {
		for i := range forms {
			forms[i].values = len(w.values)
		}
	}
	return forms
}
