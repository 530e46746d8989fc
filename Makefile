PREFIX ?= $(HOME)/.local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
BUILD := CGO_ENABLED=0 go build -tags engine -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
TEMPL := go run github.com/a-h/templ/cmd/templ@v0.3.1118
LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
MAX_BINARY_BYTES := 25000000
ENGINE := internal/site/built
BIN ?= bin/configui

.PHONY: build engine run test bench lint generate install dist clean

build: engine
	$(BUILD) -o $(BIN) ./cmd/configui

# The offline generator's engine, which the binary embeds. Without inlining it is a tenth smaller.
# Go knows best whether it is current, and it is packed again only if it has changed.
engine:
	@mkdir -p $(ENGINE)
	GOOS=js GOARCH=wasm go build -trimpath -buildvcs=false -gcflags 'configui/...=-l' -ldflags '-s -w' -o $(ENGINE)/next.wasm ./cmd/engine
	cmp -s $(ENGINE)/next.wasm $(ENGINE)/packed.wasm || GOOS= GOARCH= go run ./internal/site/pack < $(ENGINE)/next.wasm > $(ENGINE)/engine.wasm.gz
	@cp $(ENGINE)/next.wasm $(ENGINE)/packed.wasm
	@cat "$$(go env GOROOT)/lib/wasm/wasm_exec.js" > $(ENGINE)/wasm_exec.js

run: build
	bin/configui --example examples/afterglow/.env.example $(ARGS)

# go test prints a skip only with -v, so the notices of missing programs are picked out of that.
test:
	@mkdir -p bin
	@go test -v $(TESTFLAGS) ./... > bin/test.log 2>&1; status=$$?; \
	if [ $$status = 0 ]; then grep -E '^ok' bin/test.log; else grep -vE '^ *(=== |--- PASS)' bin/test.log; fi; \
	sed -n 's/.*: \(.* is not installed\)$$/skipped some tests: \1/p' bin/test.log | sort -u; \
	exit $$status

bench:
	go test -p 1 -run '^$$' -bench . -benchmem ./...

# Needs Node.js for the browser's scripts.
lint: node_modules
	go vet ./...
	GOOS=js GOARCH=wasm go vet ./cmd/engine
	$(LINT) run
	npx eslint --max-warnings 0 web/static/js
	for project in web/static/js/*/tsconfig.json; do npx tsc -p $$project || exit; done

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

generate:
	$(TEMPL) generate -path web
	go run ./cmd/configui docs > docs/settings.md

install: build
	mkdir -p $(DESTDIR)$(PREFIX)/bin
	install -m 755 bin/configui $(DESTDIR)$(PREFIX)/bin/configui
	cd $(DESTDIR)$(PREFIX) && mkdir -p share/bash-completion/completions share/zsh/site-functions share/fish/vendor_completions.d
	bin/configui completion bash > $(DESTDIR)$(PREFIX)/share/bash-completion/completions/configui
	bin/configui completion zsh > $(DESTDIR)$(PREFIX)/share/zsh/site-functions/_configui
	bin/configui completion fish > $(DESTDIR)$(PREFIX)/share/fish/vendor_completions.d/configui.fish

dist: $(PLATFORMS:%=dist-%)
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz > SHA256SUMS

dist-%: engine
	rm -rf dist/$*
	GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) $(BUILD) -o dist/$*/ ./cmd/configui
	test $$(cat dist/$*/* | wc -c) -lt $(MAX_BINARY_BYTES)
	tar -czf dist/configui-$*.tar.gz -C dist/$* $$(ls dist/$*)

clean:
	rm -rf bin dist node_modules $(ENGINE)
