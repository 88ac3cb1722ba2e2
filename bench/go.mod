module github.com/percent/percent/bench

go 1.26.0

require (
	github.com/PuerkitoBio/purell v1.2.1
	github.com/go-json-experiment/json v1.27.2
	github.com/go-playground/form/v4 v4.5.1
	github.com/google/go-querystring v1.2.0
	github.com/gorilla/schema v1.4.1
	github.com/klauspost/compress v1.20.5
	github.com/nlnwa/whatwg-url v0.6.2
	github.com/percent/percent v0.0.0
	github.com/std-uritemplate/std-uritemplate/go/v2 v2.0.13
	github.com/valyala/fasthttp v1.80.0
	github.com/yosida95/uritemplate/v3 v3.0.2
	golang.org/x/net v0.65.0
	golang.org/x/text v0.45.0
	mvdan.cc/xurls/v2 v2.7.0
)

require (
	github.com/bits-and-blooms/bitset v1.20.0 // indirect
	github.com/molecule-man/go-brrr v1.3.1 // indirect
	github.com/stretchr/testify v1.10.0 // indirect
	github.com/valyala/bytebufferpool v1.0.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace github.com/percent/percent => ../
