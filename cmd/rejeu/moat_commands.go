package main

type moatCommands struct {
	Scenario scenarioCommand `cmd:"" help:"Run a hand-made match of Moat from a TOML file."`
}

type moatBenches struct{}
