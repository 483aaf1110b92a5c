// A table game in Go: it creates one, watches it, reports a hit and reads the standings.
//
// It needs only the code that protoc generates from proto/. docs/frontends.md has the steps.
package main

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"flag"
	"fmt"
	"log"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "starledger/gen/starledger/v1"
)

func main() {
	server := flag.String("server", "127.0.0.1:50051", "the server's gRPC address")
	flag.Parse()
	if err := play(*server); err != nil {
		log.Fatal(status.Convert(err).Message())
	}
}

func play(server string) error {
	// These two work in every release of grpc-go. From 1.63, prefer grpc.NewClient.
	connection, err := grpc.Dial(server, grpc.WithInsecure())
	if err != nil {
		return err
	}
	defer connection.Close()
	games := pb.NewGameServiceClient(connection)

	// A client makes up its own token. Creating a game makes that token its host.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+random())

	created, err := games.CreateGame(ctx, &pb.CreateGameRequest{
		RequestId: random(),
		Setup:     &pb.Setup{Title: "Game night"},
	})
	if err != nil {
		return err
	}
	head := created.GetReceipt().GetHead()
	game := table{games, head.GetGameId()}
	news, err := games.WatchGame(ctx, &pb.WatchGameRequest{GameId: game.id, After: head.GetEvents()})
	if err != nil {
		return err
	}

	for _, line := range []string{"launch Red Anvil 130", "launch Blue Bishop 130"} {
		if _, err := game.reportTyped(ctx, line); err != nil {
			return err
		}
	}
	hit := &pb.Hit{Ship: "Bishop", Attackers: []*pb.Attacker{{Player: "Red"}}, Shields: 12}
	head, err = game.report(ctx, &pb.Fact{Happening: &pb.Fact_Hit{Hit: hit}})
	if err != nil {
		return err
	}
	// A refusal has a sentence for people.
	_, refusal := game.reportTyped(ctx, "hit Bishop by Red -s 3")
	fmt.Println("Refused:", status.Convert(refusal).Message())

	if err := tell(news, head.GetEvents()); err != nil {
		return err
	}
	reply, err := games.GetStandings(ctx, &pb.GetStandingsRequest{GameId: game.id})
	if err != nil {
		return err
	}
	for _, player := range reply.GetStandings().GetPlayers() {
		fmt.Printf("%d. %s %s\n", player.GetRank(), player.GetName(), player.GetTotal())
	}
	return nil
}

type table struct {
	games pb.GameServiceClient
	id    string
}

// report records a fact, and returns the game's new head. A retry would use the same request id.
func (t table) report(ctx context.Context, fact *pb.Fact) (*pb.Head, error) {
	reply, err := t.games.SubmitCommand(ctx, &pb.SubmitCommandRequest{
		GameId:    t.id,
		RequestId: random(),
		Command:   &pb.Command{Kind: &pb.Command_Report{Report: fact}},
	})
	return reply.GetReceipt().GetHead(), err
}

// reportTyped has the server read a line, as a chat bot would, and records its fact.
func (t table) reportTyped(ctx context.Context, line string) (*pb.Head, error) {
	read, err := t.games.ReadReport(ctx, &pb.ReadReportRequest{GameId: t.id, Text: line})
	if err != nil {
		return nil, err
	}
	return t.report(ctx, read.GetFact())
}

// tell prints a game's events as they arrive, as far as the one numbered last.
func tell(news pb.GameService_WatchGameClient, last int32) error {
	for {
		message, err := news.Recv()
		if err != nil {
			return err
		}
		// The other messages are heartbeats, and one that says that the stream has caught up.
		if entry := message.GetEntry(); entry != nil {
			fmt.Println(entry.GetText())
			if entry.GetNumber() >= last {
				return nil
			}
		}
	}
}

func random() string {
	bytes := make([]byte, 24)
	if _, err := rand.Read(bytes); err != nil {
		log.Fatal(err)
	}
	return hex.EncodeToString(bytes)
}
