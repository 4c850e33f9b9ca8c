package main

import (
	"encoding/binary"
	"fmt"
	"io"
)

const (
	gameMark       = "\x89rentier\r\n\n"
	tournamentMark = "\x89rentour\r\n\n"
	maxEntryBytes  = 1 << 20
	maxGameBytes   = 256 << 20
	maxEntries     = 4 << 20
)

// A fault names the first entry that is wrong, by its place in its log.
type fault struct {
	Seq    int    `json:"seq"`
	Check  string `json:"check"`
	Reason string `json:"reason"`
}

func faultAt(seq int, check, format string, args ...any) *fault {
	return &fault{seq, check, fmt.Sprintf(format, args...)}
}

// A log keeps the entries before a break in the framing, since one of them may hold an earlier fault.
type log struct {
	entries [][]byte
	broken  *fault
}

type framing int

const (
	loneGame      framing = iota // ends with the file
	innerGame                    // ends with four zero bytes
	tournamentLog                // likewise, and may be larger than a game
)

func readMark(r io.Reader) string {
	mark := make([]byte, len(gameMark))
	n, _ := io.ReadFull(r, mark)
	return string(mark[:n])
}

func readLog(r io.Reader, kind framing) log {
	var entries [][]byte
	broken := func(reason string) log {
		return log{entries, &fault{len(entries), "file", reason}}
	}
	for total := int64(0); ; {
		var size uint32
		err := binary.Read(r, binary.BigEndian, &size)
		total += 4 + int64(size)
		switch {
		case kind == loneGame && err == io.EOF, kind != loneGame && err == nil && size == 0:
			return log{entries, nil}
		case err != nil:
			return broken("the file is cut short")
		case size == 0 || size > maxEntryBytes:
			return broken(fmt.Sprintf("its length is %d, and an entry has 1 byte to 1 MiB", size))
		case kind != tournamentLog && total > maxGameBytes:
			return broken("the game is larger than 256 MiB")
		case len(entries) == maxEntries:
			return broken("the log has too many entries")
		}
		entry := make([]byte, size)
		if _, err := io.ReadFull(r, entry); err != nil {
			return broken("the file ends inside this entry")
		}
		entries = append(entries, entry)
	}
}

// A watchedReader remembers a failure to read, which must not pass for a file that was cut short.
type watchedReader struct {
	io.Reader
	err error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && err != io.EOF {
		w.err = err
	}
	return n, err
}
