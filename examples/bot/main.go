// Command bot is a short Moat bot. It cuts wood, builds farms and a barracks, and sends its
// soldiers to find the enemy.
//
//	REJEU_TOKEN=… go run ./examples/bot [-server http://127.0.0.1:8080] [-lobby LINK]
//	go build -o mine ./examples/bot && rejeu arena --bots "exec:./mine -serve,easy"
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/rejeu/rejeu/client"
)

func main() {
	server := flag.String("server", "http://127.0.0.1:8080", "the server's address")
	lobby := flag.String("lobby", "", "a lobby's link; without it, play the easy bot on a small map")
	serve := flag.Bool("serve", false, "speak lines on standard input and output, for rejeu arena and rejeu bot run")
	flag.Parse()
	var err error
	if *serve {
		err = client.Serve(os.Stdin, os.Stdout, new(bot).think)
	} else {
		err = run(context.Background(), *server, *lobby)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, server, lobby string) error {
	c, err := client.New(server, os.Getenv("REJEU_TOKEN"))
	if err != nil {
		return err
	}
	var match string
	if lobby != "" {
		match, err = c.JoinLobby(ctx, lobby)
	} else {
		match, err = c.StartSolo(ctx, client.Solo{Size: 96})
	}
	if err != nil {
		return err
	}
	log.Printf("playing %s/matches/%s", server, match)
	outcome, err := c.Play(ctx, match, new(bot).think)
	if err == nil {
		log.Printf("sides %v won by %s at tick %d", outcome.Winners, outcome.Reason, outcome.Tick)
	}
	return err
}
