package recording

import (
	"cmp"
	"path"
	"slices"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/locklab-dev/locklab/web"
)

// standIns take the place of the only two scripts that know of a server.
var standIns = map[string]string{"channel.js": "recorded-channel.js", "host.js": "recorded-host.js"}

var (
	courseScript = sync.OnceValue(func() string { return bundle(nil) })
	// A saved run keeps what it must for as long as its tab is open, and leaves the reader's progress alone.
	runScript = sync.OnceValue(func() string { return bundle(map[string]string{"localStorage": "sessionStorage"}) })
)

// bundle joins the player and the pages' scripts as one classic script, since a page that is opened from a file cannot load modules.
func bundle(define map[string]string) string {
	assets := esbuild.Plugin{Name: "assets", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			name := path.Base(args.Path)
			return esbuild.OnResolveResult{Path: cmp.Or(standIns[name], name), Namespace: "asset"}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			return esbuild.OnLoadResult{Contents: new(string(web.Asset(args.Path)))}, nil
		})
	}}
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{"player.js"}, Bundle: true, Plugins: []esbuild.Plugin{assets}, Define: define,
		Engines: web.OldestBrowsers, Format: esbuild.FormatIIFE, Charset: esbuild.CharsetUTF8,
		MinifyWhitespace: true, MinifySyntax: true, MinifyIdentifiers: true,
	})
	if problems := slices.Concat(result.Errors, result.Warnings); len(problems) > 0 {
		panic("the player: " + problems[0].Text)
	}
	return string(result.OutputFiles[0].Contents)
}

// styles are those that every recorded page needs.
func styles() string {
	return string(slices.Concat(web.Asset("style.css"), web.Asset("recording.css")))
}
