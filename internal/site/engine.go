//go:build engine

package site

import _ "embed" // for the files that make builds

var (
	//go:embed built/engine.wasm.gz
	packedEngine string
	//go:embed built/wasm_exec.js
	goSupport string
)
