package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"uuid"

	"warplab/dsl/cell"
	"warplab/kernel/output"
)

// A cell can fail before the rest of a "Run All" has even arrived. So the reply
// waits until no request has come for abortQuiet, and at most for abortLongest.
const (
	abortQuiet   = 40 * time.Millisecond
	abortLongest = time.Second
)

type executeRequest struct {
	Code            string            `json:"code"`
	Silent          bool              `json:"silent"`
	StoreHistory    bool              `json:"store_history"`
	StopOnError     bool              `json:"stop_on_error"`
	UserExpressions map[string]string `json:"user_expressions"`
}

// CellName is how tracebacks refer to the cell with the given execution count.
func CellName(count int) string { return fmt.Sprintf("Cell In[%d]", count) }

func (k *Kernel) execute(message Message) (Content, error) {
	ask := executeRequest{StoreHistory: true, StopOnError: true}
	if err := json.Unmarshal(message.Content, &ask); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(k.stopped)
	defer cancel()
	k.mu.Lock()
	k.interrupt = cancel
	k.mu.Unlock()

	counted := ask.StoreHistory && !ask.Silent
	if counted {
		k.count++
	}
	out := &broadcaster{kernel: k, parent: message.Header, silent: ask.Silent}
	out.send("execute_input", Content{"code": ask.Code, "execution_count": k.count})
	started := time.Now()
	result, failure := k.runner.Run(ctx, cell.Request{Name: CellName(k.count), Code: ask.Code}, out)
	if counted {
		k.remember(ask.Code, result["text/plain"])
	}

	if failure != nil {
		out.send("error", ErrorContent(failure))
		if ask.StopOnError && !ask.Silent {
			k.abortQueuedCells(started)
		}
		reply := ErrorReply(failure)
		reply["execution_count"] = k.count
		return reply, nil
	}
	payload := []Content{}
	if result != nil && asksForHelp(ask.Code) {
		payload = append(payload, Content{"source": "page", "data": result, "start": 0})
	} else if result != nil {
		out.send("execute_result", Content{"execution_count": k.count, "data": result, "metadata": Content{}})
	}
	return Content{
		"status": "ok", "execution_count": k.count, "payload": payload,
		"user_expressions": k.evaluateAll(ctx, ask.UserExpressions),
	}, nil
}

// asksForHelp recognises a cell that is only `name?`, whose answer belongs in
// the front end's pager.
func asksForHelp(code string) bool {
	code = strings.TrimSpace(code)
	return (strings.HasSuffix(code, "?") || strings.HasPrefix(code, "?")) && !strings.ContainsAny(code, "\n#")
}

func (k *Kernel) evaluateAll(ctx context.Context, expressions map[string]string) Content {
	values := Content{}
	for name, code := range expressions {
		result, failure := k.runner.Run(ctx, cell.Request{Name: "<expression>", Code: code}, &broadcaster{silent: true})
		if failure != nil {
			values[name] = ErrorReply(failure)
			continue
		}
		if result == nil {
			result = cell.Bundle{"text/plain": "None"}
		}
		values[name] = Content{"status": "ok", "data": result, "metadata": Content{}}
	}
	return values
}

// abortQueuedCells turns away the cells that were sent before the client could
// know of the failure. Other requests keep their turn.
func (k *Kernel) abortQueuedCells(lastArrival time.Time) {
	for giveUp := time.Now().Add(abortLongest); time.Now().Before(giveUp); lastArrival = time.Now() {
		if len(k.queue) == 0 {
			time.Sleep(time.Until(lastArrival.Add(abortQuiet)))
		}
		if len(k.queue) == 0 {
			return
		}
		for range len(k.queue) {
			r := <-k.queue
			r.abort = r.Header.Type == "execute_request"
			k.deferred = append(k.deferred, r)
		}
	}
}

// broadcaster publishes one cell's output.
type broadcaster struct {
	kernel *Kernel
	parent Header
	silent bool

	bar   output.Bar
	barID string // the display that holds the bar; every launch of the cell reuses it
}

func (b *broadcaster) send(kind string, content Content) {
	if !b.silent {
		b.kernel.broadcast(kind, b.parent, content)
	}
}

func (b *broadcaster) Write(stream cell.Stream, text string) {
	b.send("stream", Content{"name": stream, "text": text})
}

func (b *broadcaster) Display(value cell.Bundle) {
	b.send("display_data", Content{"data": value, "metadata": Content{}, "transient": Content{}})
}

func (b *broadcaster) Progress(label string, fraction float64) {
	line, draw := b.bar.Move(label, fraction)
	if !draw {
		return
	}
	kind := "update_display_data"
	if b.barID == "" {
		kind, b.barID = "display_data", uuid.New().String()
	}
	// The protocol cannot delete one output, but one with no data shows nothing.
	data := cell.Bundle{}
	if line != "" {
		data["text/plain"] = line
	}
	b.send(kind, Content{"data": data, "metadata": Content{}, "transient": Content{"display_id": b.barID}})
}
