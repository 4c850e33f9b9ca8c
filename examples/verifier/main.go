// A second verifier of rentier's logs, written only from docs/log-format.md, the .proto files and the test vectors.
package main

//go:generate sh -c "protoc -I ../../proto --plugin=protoc-gen-go=$(go tool -n protoc-gen-go) --go_out=module=rentier:. ../../proto/rentier/v1/*.proto"

import (
	"bufio"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf16"

	pb "rentier/v1"
)

const usage = `Usage: verifier [-key HEX] [-json] FILE...

Checks the file, chain, seal, dice and money of each game, and that time was not called early. In a tournament's file
it also checks the tournament's chain, seal and secret, that each game's secret derives from it, and the final hash in
each result. Two histories under one id and key both fail.
Exits with 0 if all pass, 1 if a check fails, and 2 for a wrong call or a file that cannot be read.
`

const (
	notChecked = "Not checked: the rules of play (moves, rents, prices, turns), clocks, pairings and seating, a tournament's results and standings."
	anyKey     = "Without -key, a seal shows only that the log's own key made it. Compare that key with the host's."
)

type verdict struct {
	File    string `json:"file"`
	ID      string `json:"id"`
	OK      bool   `json:"ok"`
	Fault   *fault `json:"fault"`
	HostKey string `json:"host_key,omitempty"`
	history *history
}

func newVerdict(l log, hostKey []byte, f *fault, historyOf func(log) *history) verdict {
	v := verdict{ID: decode[pb.Link](l, 0).GetStream(), OK: f == nil, Fault: f}
	if v.OK {
		v.HostKey, v.history = hex.EncodeToString(hostKey), historyOf(l)
	}
	return v
}

func (v verdict) String() string {
	if v.OK {
		return fmt.Sprintf("%s: %.80q: ok, sealed by %s", v.File, v.ID, v.HostKey)
	}
	return fmt.Sprintf("%s: %.80q: record %d fails the %s check: %s", v.File, v.ID, v.Fault.Seq, v.Fault.Check, v.Fault.Reason)
}

func verify(source io.Reader, wantKey []byte) []verdict {
	r := bufio.NewReader(source)
	switch readMark(r) {
	case gameMark:
		return []verdict{checkGame(readLog(r, loneGame), wantKey, nil)}
	case tournamentMark:
		return checkTournament(r, wantKey)
	}
	return []verdict{{Fault: faultAt(0, "file", "the file does not begin with the mark of a game or a tournament")}}
}

func verifyFile(path string, wantKey []byte) ([]verdict, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source := &watchedReader{Reader: file}
	verdicts := verify(source, wantKey)
	if source.err != nil {
		return nil, source.err
	}
	return verdicts, nil
}

// printable uses JSON's escapes, so that it can follow json.Marshal, which lets some terminal controls through.
func printable(line string) string {
	var safe strings.Builder
	for _, r := range line {
		if unicode.IsPrint(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	return safe.String()
}

func run(args []string, stdout, stderr io.Writer) int {
	var wantKey []byte
	flags := flag.NewFlagSet("verifier", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprintf(stderr, "%s\n%s\n%s\n\n", usage, notChecked, anyKey)
		flags.PrintDefaults()
	}
	asJSON := flags.Bool("json", false, "print one JSON object a line")
	flags.Func("key", "the host's public key, in `HEX`, which must have sealed every log", func(text string) (err error) {
		if wantKey, err = hex.DecodeString(text); err != nil || len(wantKey) != ed25519.PublicKeySize {
			return errors.New("a key has 64 hex digits")
		}
		return nil
	})
	switch err := flags.Parse(args); {
	case err == flag.ErrHelp:
		return 0
	case err != nil:
		return 2
	case flags.NArg() == 0:
		flags.Usage()
		return 2
	}

	status := 0
	var all []verdict
	for _, path := range flags.Args() {
		verdicts, err := verifyFile(path, wantKey)
		if err != nil {
			fmt.Fprintln(stderr, printable(err.Error()))
			status = 2
		}
		for _, v := range verdicts {
			v.File = path
			all = append(all, v)
		}
	}
	checkForks(all)
	for _, v := range all {
		line := v.String()
		if *asJSON {
			encoded, _ := json.Marshal(v)
			line = string(encoded)
		}
		fmt.Fprintln(stdout, printable(line))
		if !v.OK {
			status = max(status, 1)
		}
	}
	fmt.Fprintln(stderr, notChecked)
	if wantKey == nil {
		fmt.Fprintln(stderr, anyKey)
	}
	return status
}

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}
