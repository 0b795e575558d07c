package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// The entry points that gather the files of every page.
const (
	globalScript = "site.ts"
	globalStyles = "site.css"
	// folderStyles, in any folder, gathers the styles of that folder.
	folderStyles = "styles.bundle.css"
	// designSystem comes first, so that other styles can override it.
	designSystem = "ui/"
	namespace    = "src"
)

// oldestBrowsers are those that README.md names. Syntax and prefixes are adapted to them, but no missing feature is added.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineChrome, Version: "119"}, {Name: esbuild.EngineEdge, Version: "119"}, {Name: esbuild.EngineFirefox, Version: "121"},
	{Name: esbuild.EngineSafari, Version: "16.5"}, {Name: esbuild.EngineIOS, Version: "16.5"},
}

var loaders = map[string]esbuild.Loader{
	".ts": esbuild.LoaderTS, ".css": esbuild.LoaderCSS, ".json": esbuild.LoaderJSON,
	".glsl": esbuild.LoaderText,
}

// A bundle is the output of one entry point.
type bundle struct {
	Address string
	// Imports are the shared chunks that a script needs, which the page can fetch at the same time.
	Imports []string
}

func (s *Site) bundle(sources fs.FS, files []string) error {
	entries, gathered := entryPoints(files)
	root, err := filepath.Abs(os.TempDir()) // esbuild wants a folder, but nothing is written there
	if err != nil {
		return err
	}
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: entries, Plugins: []esbuild.Plugin{readFrom(sources, gathered)},
		AbsWorkingDir: root, Outdir: "assets", EntryNames: "[name]-[hash]", ChunkNames: "shared-[hash]",
		Bundle: true, Splitting: true, Format: esbuild.FormatESModule, Target: esbuild.ES2022, Engines: oldestBrowsers,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Charset: esbuild.CharsetUTF8, Metafile: true, LogLevel: esbuild.LogLevelSilent,
	})
	if len(result.Errors) > 0 {
		return errors.New(strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}), ""))
	}
	for _, output := range result.OutputFiles {
		s.addAsset(assetFolder+filepath.Base(output.Path), output.Contents)
	}
	return s.indexBundles(result.Metafile)
}

// entryPoints lists what to bundle, and writes those entry points that only gather other files.
func entryPoints(files []string) (entries []string, gathered map[string]string) {
	gathered = map[string]string{globalScript: "", globalStyles: ""}
	var designStyles []string
	for _, file := range files {
		importStyles := fmt.Sprintf("@import %q;\n", "/"+file)
		switch {
		case strings.HasSuffix(file, ".page.ts"):
			entries = append(entries, file)
		case strings.HasSuffix(file, ".global.ts"):
			gathered[globalScript] += fmt.Sprintf("import %q;\n", "/"+file)
		case path.Ext(file) != ".css":
		case strings.HasPrefix(file, designSystem):
			designStyles = append(designStyles, importStyles)
		case strings.HasSuffix(file, ".global.css"):
			gathered[globalStyles] += importStyles
		default:
			gathered[path.Join(path.Dir(file), folderStyles)] += importStyles
		}
	}
	gathered[globalStyles] = strings.Join(designStyles, "") + gathered[globalStyles]
	for entry := range gathered {
		entries = append(entries, entry)
	}
	slices.Sort(entries)
	return entries, gathered
}

// readFrom makes esbuild read the sources, and never the disk.
func readFrom(sources fs.FS, gathered map[string]string) esbuild.Plugin {
	resolve := func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		if args.Kind == esbuild.ResolveCSSURLToken {
			return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
		}
		name := strings.TrimPrefix(args.Path, "/")
		if strings.HasPrefix(name, ".") {
			name = path.Join(path.Dir(args.Importer), name)
		}
		if _, known := loaders[path.Ext(name)]; !known {
			name += ".ts"
		}
		return esbuild.OnResolveResult{Path: name, Namespace: namespace}, nil
	}
	load := func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		text, isGathered := gathered[args.Path]
		if !isGathered {
			content, err := fs.ReadFile(sources, args.Path)
			if err != nil {
				return esbuild.OnLoadResult{}, err
			}
			text = string(content)
		}
		return esbuild.OnLoadResult{Contents: &text, Loader: loaders[path.Ext(args.Path)]}, nil
	}
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, resolve)
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".*"}, load)
	}}
}

func (s *Site) indexBundles(metafile string) error {
	var meta struct {
		Outputs map[string]struct {
			EntryPoint string
			Imports    []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return err
	}
	for name, output := range meta.Outputs {
		made := &bundle{Address: assetFolder + path.Base(name)}
		for _, imported := range output.Imports {
			if imported.Kind == "import-statement" {
				made.Imports = append(made.Imports, assetFolder+path.Base(imported.Path))
			}
		}
		if entry, isEntry := strings.CutPrefix(output.EntryPoint, namespace+":"); isEntry {
			s.bundles[entry] = made
		}
	}
	return nil
}
