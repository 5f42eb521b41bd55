package web

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

//go:embed *.css static */static
var embedded embed.FS

// sourceAssets has the files of every static folder, and the components' style sheets joined as one
// style.css, in which base.css comes first by its name. They are served side by side, so no two may have the same name, and a
// script imports any other as "./NAME" (rootDirs in tsconfig.json says the same).
var sourceAssets = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	sheets, _ := fs.Glob(embedded, "*.css")
	names, _ := fs.Glob(embedded, "static/*")
	nested, _ := fs.Glob(embedded, "*/static/*")
	for _, name := range slices.Concat(sheets, names, nested) {
		content, _ := embedded.ReadFile(name)
		if path.Dir(name) == "." {
			name = "style.css"
		}
		files[path.Base(name)] = append(files[path.Base(name)], content...)
	}
	return files
})

// OldestBrowsers are those of browserslist in package.json.
var OldestBrowsers = []esbuild.Engine{{Name: esbuild.EngineChrome, Version: "100"}, {Name: esbuild.EngineIOS, Version: "15.4"}}

// assets has each script and style sheet minified, and in the syntax of the oldest browsers: nested CSS is flattened.
var assets = sync.OnceValue(func() map[string][]byte {
	files := maps.Clone(sourceAssets())
	for name, content := range files {
		if loader, ok := map[string]esbuild.Loader{".js": esbuild.LoaderJS, ".css": esbuild.LoaderCSS}[path.Ext(name)]; ok {
			result := esbuild.Transform(string(content), esbuild.TransformOptions{
				Loader: loader, Engines: OldestBrowsers, Format: esbuild.FormatESModule, Charset: esbuild.CharsetUTF8,
				MinifyWhitespace: true, MinifySyntax: true, MinifyIdentifiers: true,
			})
			if problems := append(result.Errors, result.Warnings...); len(problems) > 0 {
				panic(name + ": " + problems[0].Text)
			}
			files[name] = result.Code
		}
	}
	return files
})

// assetVersion is part of each asset's address, so that it can be cached for good.
var assetVersion = sync.OnceValue(func() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(assets())) {
		hash.Write(assets()[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:5])
})

// Asset returns the file served at /static/VERSION/NAME, or nil.
func Asset(name string) []byte { return assets()[name] }

// AssetURL returns the address of a file in a static folder.
func AssetURL(name string) string { return "/static/" + assetVersion() + "/" + name }
