package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Each script asks the program itself, so it never goes out of date. Without an answer, the shell
// completes a file's name.
var completionScripts = map[string]string{
	"bash": `_rejeu() { COMPREPLY=($(rejeu complete "${COMP_WORDS[@]:1:COMP_CWORD}")); }
complete -o default -F _rejeu rejeu`,
	"zsh": `_rejeu() { compadd -- ${(f)"$(rejeu complete "${(@)words[2,CURRENT]}")"} || _files; }
compdef _rejeu rejeu`,
	"fish": `complete -c rejeu -a '(rejeu complete (commandline -opc)[2..] "$(commandline -ct)")'`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run() error {
	_, err := fmt.Println(completionScripts[c.Shell])
	return err
}

// completeCommand lists what the last of the words typed could become.
type completeCommand struct {
	Words []string `arg:"" optional:""`
}

func (c *completeCommand) Run(parsed *kong.Context) error {
	words := append([]string{"rejeu"}, c.Words...)
	before, start := words[:len(words)-1], words[len(words)-1]
	var lines strings.Builder
	for _, choice := range choicesAfter(parsed.Model.Node, before, strings.HasPrefix(start, "-")) {
		if choice != "" && strings.HasPrefix(choice, start) {
			fmt.Fprintln(&lines, choice)
		}
	}
	_, err := fmt.Print(lines.String())
	return err
}

func choicesAfter(command *kong.Node, words []string, wantsFlag bool) (choices []string) {
	for _, word := range words {
		if i := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 {
			command = command.Children[i]
		}
	}
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		if !flag.IsBool() && slices.Index(words, "--"+flag.Name) == len(words)-1 {
			return flag.EnumSlice()
		}
		if wantsFlag {
			choices = append(choices, "--"+flag.Name)
		}
	}
	for _, child := range command.Children {
		if !child.Hidden {
			choices = append(choices, child.Name)
		}
	}
	for _, argument := range command.Positional {
		choices = append(choices, argument.EnumSlice()...)
	}
	return choices
}
