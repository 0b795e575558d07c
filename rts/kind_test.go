package rts

import (
	"flag"
	"fmt"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the client's table of kinds")

func TestTheClientsTableOfKindsIsCurrent(t *testing.T) {
	const path = "../web/src/moat/kinds.ts"
	classes := []string{unitClass: "unit", buildingClass: "building", researchClass: "research"}
	weapons := []string{NoWeapon: "none", HandWeapon: "hand", MissileWeapon: "missile", StoneWeapon: "stone"}
	abilities := []string{"works", "takesLoads", "keepsSideIn", "rallies", "paysFood", "paysEnergy", "winsByStanding", "spans"}
	want := "// Generated from rts/kind_table.go by: go test ./rts -run TableOfKinds -update\n\n" +
		"// biome-ignore format: one line for each kind\nexport const KINDS = {\n"
	for _, kind := range Kinds() {
		row, has := kind.row(), []string{}
		for bit := range 16 {
			if kind.Has(1 << bit) {
				has = append(has, abilities[bit])
			}
		}
		want += fmt.Sprintf("  %v: { class: %q, maker: %q, weapon: %q, abilities: %s },\n", kind, classes[row.class], row.maker, weapons[row.weapon], asJSON(has))
	}
	want += "} as const;\n"
	if *update {
		equal(t, "the error of writing", os.WriteFile(path, []byte(want), 0o644), nil)
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != want {
		t.Errorf("%s is out of date (%v): run go test ./rts -run TableOfKinds -update", path, err)
	}
}
