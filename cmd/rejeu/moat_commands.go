package main

type moatCommands struct {
	Scenario scenarioCommand `cmd:"" help:"Run a hand-made match of Moat from a TOML file."`
}

type moatBenches struct {
	Yardstick yardstickBench `cmd:"" help:"Time Y, the piece of work in which speed targets are stated."`
	Tick      tickBench      `cmd:"" help:"Time Moat's ticks, snapshots, and whole matches between bots."`
	Vision    visionBench    `cmd:"" help:"Time the fog of war."`
	Path      pathBench      `cmd:"" help:"Time routes on generated maps, or on a Moving AI benchmark."`
}
