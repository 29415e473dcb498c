package stage

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"io"
	"slices"
	"strings"
)

// Pack returns data as a link holds it: DEFLATE in base 64. Once that is over most
// characters, it gives up and returns "".
func Pack(data []byte, most int) string {
	var small bytes.Buffer
	w, _ := flate.NewWriter(&small, flate.DefaultCompression) // the level is valid
	fits := func() bool { return base64.RawURLEncoding.EncodedLen(small.Len()) <= most }
	for part := range slices.Chunk(data, 32<<10) {
		_, _ = w.Write(part) // a buffer takes anything
		if !fits() {
			return ""
		}
	}
	_ = w.Close()
	if !fits() {
		return ""
	}
	return base64.RawURLEncoding.EncodeToString(small.Bytes())
}

// Unpack undoes [Pack]. The text is anyone's, so the caller limits how much it reads.
func Unpack(text string) io.Reader {
	return flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(text)))
}
