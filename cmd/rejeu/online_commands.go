package main

type onlineCommands struct{}

type onlineBenches struct{}
