package seasons

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/web"
)

func TestARefusedFileHasACauseThatPagesTranslate(t *testing.T) {
	setup := echelonbench.Setup(generate.Default(), 1)
	_, saved := drafted(setup)
	read := func(file string) error {
		_, err := readParts([]byte(file))
		return err
	}
	load := func(career []byte, season string) error {
		_, _, err := (&fileParts{career: career, season: []byte(season)}).load(setup.Pack)
		return err
	}
	for want, failures := range map[string][]error{
		"notCareer": {read("id,name"), read(fileMark)},
		"damaged":   {read(fileMark + "\x00"), read(fileMark + "\x01abc"), load([]byte("{"), ""), load(saved, "[")},
		"newer": {
			read(fileMark + string(rune(fileVersion+1))), load([]byte(`{"version":9}`), ""), load(saved, `{"version":9}`),
			new(pack.Pack).UnmarshalBinary([]byte("EPK\x09")),
		},
	} {
		for _, err := range failures {
			if refusal, _ := errors.AsType[*fault.Error](refuseFile(err)); refusal.Params["cause"] != want {
				t.Errorf("%v has the cause %s, want %s", err, refusal.Params["cause"], want)
			}
		}
	}
	french := must.Get(web.Embedded()).Messages[web.French]
	for _, cause := range append(slices.Collect(maps.Keys(fileCauses)), "damaged") {
		if french["echelon.import."+cause] == "" {
			t.Errorf("the cause %s has no French text", cause)
		}
	}
}
