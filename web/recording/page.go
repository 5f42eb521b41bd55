package recording

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/web"
)

// inlineFile is one of a saved run's files, gzipped and in Base64, so that no text in it can end its element.
func inlineFile(name string, content []byte) templ.Component {
	var zipped bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression)
	_, _ = writer.Write(content) // a buffer takes all
	writer.Close()
	return templ.Raw(`<script type="application/gzip" id="` + name + `">` + base64.StdEncoding.EncodeToString(zipped.Bytes()) + "</script>")
}

// savedPolicy lets a saved run's own script run, and nothing else run or load.
func savedPolicy() string {
	hash := sha256.Sum256([]byte(runScript()))
	return "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func iconURL() templ.SafeURL {
	return templ.SafeURL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(web.Asset("icon.svg")))
}
