package kernel

import (
	"encoding/json"
	"unicode/utf8"

	"warplab/dsl/cell"
)

// position is the part that completion, inspection and is_complete requests share.
type position struct {
	Code   string `json:"code"`
	Cursor int    `json:"cursor_pos"`
}

func readPosition(message Message) (position, error) {
	var at position
	err := json.Unmarshal(message.Content, &at)
	at.Cursor = max(0, min(at.Cursor, utf8.RuneCountInString(at.Code)))
	return at, err
}

func (k *Kernel) complete(message Message) (Content, error) {
	at, err := readPosition(message)
	if err != nil {
		return nil, err
	}
	found := k.runner.Complete(at.Code, at.Cursor)
	return Content{
		"status": "ok", "matches": append([]string{}, found.Matches...),
		"cursor_start": found.Start, "cursor_end": found.End, "metadata": Content{},
	}, nil
}

func (k *Kernel) inspect(message Message) (Content, error) {
	at, err := readPosition(message)
	if err != nil {
		return nil, err
	}
	help := k.runner.Inspect(at.Code, at.Cursor)
	if help == nil {
		help = cell.Bundle{}
	}
	return Content{"status": "ok", "found": len(help) > 0, "data": help, "metadata": Content{}}, nil
}

func (k *Kernel) isComplete(message Message) (Content, error) {
	at, err := readPosition(message)
	if err != nil {
		return nil, err
	}
	state, indent := k.runner.IsComplete(at.Code)
	reply := Content{"status": state}
	if state == cell.Incomplete {
		reply["indent"] = indent
	}
	return reply, nil
}
