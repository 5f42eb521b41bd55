package recording

import (
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/web"
)

// inScript keeps JSON from ending the element that it is in, or from opening a comment there.
var inScript = strings.NewReplacer("</", `<\/`, "<!", `<\u0021`)

// dataBlock is JSON that the player finds by its id.
func dataBlock(id string, json []byte) templ.Component {
	return templ.Raw(`<script type="application/json" id="` + id + `">` + inScript.Replace(string(json)) + "</script>")
}

// savedPolicy lets a saved run's own script run, and nothing else run or load.
func savedPolicy() string {
	hash := sha256.Sum256([]byte(runScript()))
	return "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func iconURL() templ.SafeURL {
	return templ.SafeURL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(web.Asset("icon.svg")))
}
