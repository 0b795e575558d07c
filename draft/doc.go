// Package draft holds the rules of Echelon: people found or take cycling teams, then every team
// picks riders in turn, under one budget rule, until its squad is full.
//
// A draft is a function of its Setup and its orders. [Rules] plays one behind the contract of
// package game, and [Run] plays one with the computer in every team. Views and reports name teams
// and riders by their index in the pack of the [Plan], and never carry a rating.
package draft
