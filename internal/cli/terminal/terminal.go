// Package terminal keeps users' text from acting on a terminal, and shows progress on one.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"golang.org/x/term"
)

// Printable spells out control characters, so that text stays on its line and moves no cursor.
func Printable(text string) string {
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if hidden(r) {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func hidden(r rune) bool { return !unicode.IsPrint(r) }

// Progress keeps one line up to date while long work goes on. Short work shows nothing.
type Progress struct {
	status     atomic.Pointer[string]
	stop, done chan struct{}
}

const (
	quietFor = 400 * time.Millisecond
	refresh  = 100 * time.Millisecond
)

// StartProgress shows progress on out, if that is a terminal. Nothing else may write to it until Stop.
func StartProgress(out io.Writer) *Progress {
	p := &Progress{}
	file, ok := out.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return p
	}
	p.stop, p.done = make(chan struct{}), make(chan struct{})
	go p.draw(file)
	return p
}

func (p *Progress) draw(out *os.File) {
	const erase = "\r\x1b[K"
	defer close(p.done)
	began, shown := time.Now(), false
	for wait := quietFor; ; wait = refresh {
		select {
		case <-p.stop:
			if shown {
				fmt.Fprint(out, erase)
			}
			return
		case <-time.After(wait):
		}
		if status := p.status.Load(); status != nil {
			line := []rune(fmt.Sprintf("%s (%.0f s)", Printable(*status), time.Since(began).Seconds()))
			if width, _, err := term.GetSize(int(out.Fd())); err == nil && width > 1 {
				line = line[:min(len(line), width-1)] // a line that wraps cannot be erased
			}
			fmt.Fprint(out, erase, string(line))
			shown = true
		}
	}
}

// Set says what is being done now.
func (p *Progress) Set(format string, args ...any) {
	if p.stop != nil {
		p.status.Store(new(fmt.Sprintf(format, args...)))
	}
}

// Stop erases the line. It may be called more than once.
func (p *Progress) Stop() {
	if p.stop == nil {
		return
	}
	select {
	case p.stop <- struct{}{}:
		<-p.done
	case <-p.done:
	}
}
