package main

type replayCommands struct{}

type replayBenches struct{}
