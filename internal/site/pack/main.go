// Command pack copies its input through gzip, so that the engine is built with the Go toolchain alone
// and comes out the same everywhere.
package main

import (
	"compress/gzip"
	"errors"
	"io"
	"log"
	"os"
)

func main() {
	packed, err := gzip.NewWriterLevel(os.Stdout, gzip.BestCompression)
	if err == nil {
		_, err = io.Copy(packed, os.Stdin)
		err = errors.Join(err, packed.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
}
