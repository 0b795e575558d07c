package main

type moatCommands struct{}

type moatBenches struct{}
