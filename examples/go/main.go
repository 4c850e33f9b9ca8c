// A bot that knows no rule: it buys and builds whenever that is offered, and otherwise takes the default.
package main

//go:generate sh -c "protoc -I ../../proto --plugin=protoc-gen-go=$(go tool -n protoc-gen-go) --plugin=protoc-gen-go-grpc=$(go tool -n protoc-gen-go-grpc) --go_out=module=rentier:. --go-grpc_out=module=rentier:. ../../proto/rentier/v1/*.proto"

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"os"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "rentier/v1"
)

var token atomic.Value

func choose(prompt *pb.Prompt) *pb.Command {
	for _, command := range prompt.Legal.GetCommands() {
		if command.GetBuy() != nil || command.GetBuild() != nil {
			return command
		}
	}
	return prompt.DefaultCommand
}

// play returns io.EOF when the event is over. All that it does is safe to repeat.
func play(ctx context.Context, conn *grpc.ClientConn, game string) error {
	if game != "" {
		seat := &pb.JoinGameRequest{GameId: game, Nonce: []byte(rand.Text()[:16])}
		if _, err := pb.NewLobbyServiceClient(conn).JoinGame(ctx, seat); err != nil {
			return err
		}
	}
	stream, err := pb.NewPlayServiceClient(conn).Play(ctx)
	if err != nil {
		return err
	}
	stream.Send(&pb.PlayRequest{Follow: &pb.FollowRequest{EventId: game}}) // if a Send fails, Recv says why
	for {
		frame, err := stream.Recv()
		if err != nil {
			return err
		}
		for _, update := range frame.Updates {
			if ranking := update.Position.GetOutcome().GetRanking(); update.Over && len(ranking) > 0 {
				fmt.Printf("%s won %s.\n", update.Position.Players[ranking[0]].Name, update.GameId)
			}
		}
		for _, p := range frame.Prompts {
			action := &pb.Action{GameId: p.GameId, PromptId: p.Id, CommandId: p.CommandId, Command: choose(p)}
			stream.Send(&pb.PlayRequest{Actions: []*pb.Action{action}})
		}
	}
}

func signedIn() context.Context {
	return metadata.AppendToOutgoingContext(context.Background(), "authorization", "Bearer "+token.Load().(string))
}

// keepRenewing renews the token at once, and again when half of its life has gone, but at least every hour.
func keepRenewing(conn *grpc.ClientConn) {
	for {
		var left time.Duration
		renewal, err := pb.NewIdentityServiceClient(conn).RenewToken(signedIn(), &pb.RenewTokenRequest{})
		if err == nil {
			token.Store(renewal.Token)
			left = time.Until(time.UnixMilli(renewal.Grant.ExpiresMs))
		} else if status.Code(err) == codes.PermissionDenied {
			return // its life is fixed
		}
		time.Sleep(min(max(left/2, time.Second), time.Hour))
	}
}

func connect() (conn *grpc.ClientConn, err error) {
	security := insecure.NewCredentials()
	if caFile := os.Getenv("RENTIER_TLS_CA_FILE"); caFile != "" {
		if security, err = credentials.NewClientTLSFromFile(caFile, ""); err != nil {
			return nil, err
		}
	} else if os.Getenv("RENTIER_TLS") != "" {
		security = credentials.NewTLS(nil)
	}
	// By default gRPC waits up to two minutes between attempts, which the game's clock would not.
	soon := grpc.ConnectParams{Backoff: backoff.Config{BaseDelay: time.Second, MaxDelay: time.Second}, MinConnectTimeout: 5 * time.Second}
	return grpc.NewClient(cmp.Or(os.Getenv("RENTIER_SERVER"), "127.0.0.1:7600"),
		grpc.WithTransportCredentials(security), grpc.WithConnectParams(soon), grpc.WithNoProxy())
}

func main() {
	conn, err := connect()
	if err != nil {
		log.Fatal(err)
	}
	token.Store(os.Getenv("RENTIER_TOKEN"))
	go keepRenewing(conn)
	for {
		used := token.Load()
		err := play(signedIn(), conn, append(os.Args, "")[1])
		switch failure := status.Convert(err); {
		case err == io.EOF:
			return
		case failure.Code() == codes.Unauthenticated && token.Load() != used:
			continue // a stream ends with the token that opened it
		case failure.Code() == codes.Unavailable:
			log.Print("The server does not answer; trying again. ", failure.Message())
			time.Sleep(time.Second)
		default:
			log.Fatal(failure.Message())
		}
	}
}
