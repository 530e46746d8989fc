//go:build !engine

package site

// Only make sets the tag, and builds the engine first. So no binary holds one that is older than its own code.
var packedEngine, goSupport string
