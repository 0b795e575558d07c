package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/checks/compat"
)

// compatFolder is where package compat finds the repository from.
const compatFolder = "../../internal/checks/compat"

func TestTheCommandLineKeepsItsPromises(t *testing.T) {
	t.Chdir(compatFolder)
	compat.Keep(t, "flags", commandLine(kong.Must(new(commands), kong.Name("rejeu"), kong.PostBuild(serveVariables))))
}

func TestJSONOutputKeepsItsPromises(t *testing.T) {
	t.Chdir(compatFolder)
	printers := map[string]string{}
	for _, command := range kong.Must(new(commands), kong.Name("rejeu")).Model.Leaves(true) {
		if slices.ContainsFunc(slices.Concat(command.AllFlags(true)...), func(flag *kong.Flag) bool { return flag.Name == "json" }) {
			printers[command.FullPath()] = command.Target.Type().Name()
		}
	}
	program := must.Get(compat.Program(t.Context()))
	surface := must.Get(compat.OfOutputs(program[len(program)-1], printers))
	compat.Keep(t, "json", surface)
}

func TestBreachesOfTheCommandLineAreSeen(t *testing.T) {
	var before struct {
		Addr  string `default:":80"`
		Level string `default:"info" enum:"info,debug"`
	}
	var after struct {
		Addr  string `default:":8080"`
		Level string `default:"info" enum:"info,warn"`
		Quiet bool
		File  string `arg:""`
	}
	got := commandLine(kong.Must(&after, kong.Name("x"))).Breaches(commandLine(kong.Must(&before, kong.Name("x"))))
	want := []string{`gone or changed: x --addr: default ":80"`, `gone or changed: x --level: may be "debug"`, "new demand: x demands argument 1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// commandLine lists all that --help shows.
func commandLine(parser *kong.Kong) compat.Surface {
	surface := compat.Surface{}
	listCommand(surface, parser.Model.Name, parser.Model.Node)
	return surface
}

func listCommand(surface compat.Surface, name string, command *kong.Node) {
	surface.Offer(name)
	for _, child := range command.Children {
		if !child.Hidden {
			listCommand(surface, name+" "+child.Name, child)
		}
	}
	for i, argument := range command.Positional {
		listValue(surface, name, fmt.Sprint("argument ", i+1), argument)
	}
	for _, flag := range command.Flags {
		if !flag.Hidden {
			listValue(surface, name, "--"+flag.Name, flag.Value)
		}
	}
}

func listValue(surface compat.Surface, command, name string, value *kong.Value) {
	subject := command + " " + name
	surface.Offer(subject, map[bool]string{true: "a switch", false: "a value"}[value.IsBool()])
	if value.Required {
		surface.Demand(command, name)
	}
	if value.HasDefault {
		surface.Offer(subject, fmt.Sprintf("default %q", value.Default))
	}
	for _, variable := range value.Tag.Envs {
		surface.Offer(subject, "variable "+variable)
	}
	if value.Enum != "" {
		surface.Demand(subject, "a listed value")
		for _, choice := range value.EnumSlice() {
			surface.Offer(subject, fmt.Sprintf("may be %q", choice))
		}
	}
}
