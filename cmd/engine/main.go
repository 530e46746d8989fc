//go:build js && wasm

// Command engine is the offline generator's engine. It runs in a worker, whose script is web/static/js/worker.
package main

import (
	"encoding/json"
	"runtime/debug"
	"strings"
	"syscall/js"

	"configui/web/actions"
	"configui/web/offline"
)

// gcPercent is high because the collector shares WebAssembly's one thread with the work.
const gcPercent = 400

func main() {
	debug.SetGCPercent(gcPercent)
	host := js.Global().Get("host")
	var bundle offline.Bundle
	must(json.Unmarshal([]byte(host.Get("bundle").String()), &bundle))
	engine, err := offline.New(bundle, strings.Split(host.Get("languages").String(), ","))
	must(err)
	host.Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, err := engine.Answer(callOf(args[0]))
		if err != nil {
			return js.Undefined()
		}
		return valueOf(answer)
	}))
	select {}
}

// must ends the program, which the page then reports.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func callOf(value js.Value) offline.Call {
	call := offline.Call{Path: value.Get("path").String(), Form: value.Get("form").String(), Scripted: value.Get("scripted").Bool()}
	if upload := value.Get("upload"); upload.Truthy() {
		content := upload.Get("content")
		call.Upload = &actions.File{Name: upload.Get("name").String(), Content: make([]byte, content.Length())}
		js.CopyBytesToGo(call.Upload.Content, content)
	}
	return call
}

func valueOf(answer offline.Answer) js.Value {
	headers := js.Global().Get("Object").New()
	for name, value := range answer.Headers {
		headers.Set(name, value)
	}
	body := js.Global().Get("Uint8Array").New(len(answer.Body))
	js.CopyBytesToJS(body, answer.Body)
	value := js.Global().Get("Object").New()
	value.Set("status", answer.Status)
	value.Set("headers", headers)
	value.Set("body", body)
	return value
}
