package scenario

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestHostileFilesAreRefusedInLittleMemory(t *testing.T) {
	patches := "terrain = [\n" + numbered("{ rect = [0, 0, 1, 1] }, # %d\n", 5000)
	for text, want := range map[string]string{
		head + numbered("k%d = 1\n", 10_000):                         `:3: unknown key "k0"`,
		head + numbered("[t%d]\n", 10_000):                           `:3: unknown key "t0"`,
		head + "orders = [" + numbered("{ k%d = 1 },", 10_000) + "]": `:3: unknown key "k0"`,
		head + "orders = [" + strings.Repeat("0,", 2_000_000) + "]":  ":3: expected a table",
		head + strings.Repeat("a.", 2_000_000):                       ":3: an item has over",
		head + "size = 1" + strings.Repeat("0", 1<<20):               ":3: ",
		head + strings.Repeat(" ", 1<<20) + "terrain = [" + strings.Repeat("{ rect = [0"+strings.Repeat(",0", 4100)+"] },", 30) + "]": ":3: terrain, item 1: rect must be",
		head + "Ticks = 2":                          ":3: key ticks is already defined, on line 1",
		head + "[[SIDES]]":                          ":3: key sides is already defined, on line 2",
		head + "terrain = [{ dug = 1, 'DUG' = 2 }]": ":3: key dug is already defined",
		head + "[[terrain]]\ndug = 1\n[[orders]]\ntick = 1\nTick = 1": ":7: key tick is already defined",
		head + patches + "{ rect = [0] }]":                            ":5004: terrain, item 5001: rect must be",
		head + patches + "{ dug = 'x' }]":                             ":5004: expected a whole number",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Parse("f", []byte(text))
		runtime.ReadMemStats(&after)
		taken := after.TotalAlloc - before.TotalAlloc
		if err == nil || !strings.HasPrefix(err.Error(), "f"+want) || len(err.Error()) > 200 || taken > 40<<20 {
			t.Errorf("%.80q took %d MiB and gave %.300v, want f%s", text, taken>>20, err, want)
		}
	}
}

func FuzzStatementsReadAsTheWholeFileDoes(f *testing.F) {
	f.Add(sample("harvest"))
	f.Add("Ticks = 1 # [\n[[sides]]\nrace = '''\n]'''\n[[orders]]\ncells = [\n[1, 2],\n]\n[sides.stock]\nwood = 1\n[[sides]]\nstock.food = 2")
	f.Add("entities = [ # \"\n" + numbered("{ name = \"],%d\", at = [1, 2] },\n", 2000) + "]\nsize = 40")
	f.Fuzz(func(t *testing.T, text string) {
		var whole file
		wholeErr := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&whole)
		d, err := decode(text)
		if err != nil {
			if wholeErr == nil && text == strings.ToLower(text) {
				t.Errorf("only the statements are refused: %v", err)
			}
			return
		}
		if text != strings.ToLower(text) && wholeErr != nil {
			return
		}
		// An empty list and an absent one mean the same.
		got, _ := toml.Marshal(d.file)
		want, _ := toml.Marshal(whole)
		if wholeErr != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %s, want %s, %v", got, want, wholeErr)
		}
	})
}

func BenchmarkUnknownKeys(b *testing.B) {
	text := []byte(head + numbered("k%d = 1\n", 10_000))
	for b.Loop() {
		if _, err := Parse("f", text); err == nil {
			b.Fatal("it was read")
		}
	}
}
