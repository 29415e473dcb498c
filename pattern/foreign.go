package pattern

import "strings"

// A foreignFormat is one that people may well try, and that is not read.
type foreignFormat struct{ magic, name, fix string }

const asPNG = "save it as PNG"

var foreignBinaries = []foreignFormat{
	{gzipMagic, "packed twice with gzip", "unpack it once"},
	{"PK\x03\x04", "a zip archive or a spreadsheet", "unpack it, or save the sheet as CSV"},
	{"\xff\xd8\xff", "a JPEG", asPNG},
	{"GIF8", "a GIF", asPNG},
	{"II*\x00", "a TIFF", asPNG},
	{"MM\x00*", "a TIFF", asPNG},
}

// Some of these would pass for a table under a title.
var foreignTexts = []foreignFormat{
	{"<?xml", "XML or SVG", asPNG},
	{"<svg", "an SVG", asPNG},
	{`{\rtf`, "rich text", "save it as plain text"},
}

func checkForeign(head string, formats []foreignFormat) error {
	for _, f := range formats {
		if strings.HasPrefix(head, f.magic) {
			return fault("this is %s, and only PNG, NetPBM, Life's patterns and rows of text are read; %s", f.name, f.fix)
		}
	}
	return nil
}
