package main

type draftCommands struct{}

type draftBenches struct{}
