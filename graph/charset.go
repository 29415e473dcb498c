//go:build !js

package graph

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

// charset returns the encoding that an XML declaration names, or nil.
func charset(label string) encoding.Encoding {
	e, _ := ianaindex.IANA.Encoding(label)
	return e
}
