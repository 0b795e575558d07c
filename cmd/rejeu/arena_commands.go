package main

type arenaCommands struct{}
