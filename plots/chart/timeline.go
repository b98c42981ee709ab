package chart

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"warplab/plots/draw"
)

// Timeline is rows of coloured spans over cycles. The timelines of one display zoom together.
//
// It has two levels of detail. Spans hold every cycle up to DetailTo. Past
// that, only Bins are left: each category's share of BinWidth cycles.
type Timeline struct {
	From     int64 `json:"from"`
	To       int64 `json:"to"`
	DetailTo int64 `json:"detailTo"`
	BinWidth int64 `json:"binWidth"`
	End      int64 `json:"end"`   // of the data, which is before To beside a longer run
	Grain    int64 `json:"grain"` // the cycles into which Ticked spans are split

	Categories []Category `json:"categories"`
	Rows       []Row      `json:"-"`
	Notes      []Note     `json:"notes"` // the first is empty
	Maps       []LaneMap  `json:"maps"`  // the first is empty

	// Request is the call that traces a window in full, up to its cycles.
	Request string `json:"request"`
}

// Note is a part of a tooltip.
type Note struct {
	Text string   `json:"text"`
	Code []string `json:"code,omitempty"`
}

// LaneMap says where and when each lane of a shared access is served.
type LaneMap struct {
	Banks int     `json:"banks"`
	Bank  [32]int `json:"bank"`
	Pass  [32]int `json:"pass"` // from 1; 0 for an idle lane
}

// Row is one strip of a timeline.
type Row struct {
	Label  string  `json:"label"`
	Group  string  `json:"group"` // names this row and those after it that have no Gap
	Gap    float64 `json:"gap"`   // above it
	Height float64 `json:"height"`
	// Full is the weight that fills the row, and Unit what a weight counts.
	Full int64  `json:"full"`
	Unit string `json:"unit"`
	// Visible gives the smallest weight a pixel, so that it differs from none.
	Visible bool `json:"visible"`
	// Sum adds in all the other rows.
	Sum bool `json:"sum"`

	// Spans are in order of start. Two that overlap have the same start and length.
	Spans   []Span   `json:"-"`
	Tenants []Tenant `json:"-"` // in order
	// Bins[bin*len(Categories)+category] is a share of the bin, in 255ths.
	Bins []uint8 `json:"bins"`
}

// Span is a stretch of one category.
type Span struct {
	Start, Cycles int64
	Weight        int32
	Category      int32
	What, Why     int32 // indexes into Notes
	Map           int32 // an index into Maps
}

// Tenant says whose a row is for a while: which warp holds the slot, say.
type Tenant struct {
	Start int64  `json:"start"`
	End   int64  `json:"end"`
	Name  string `json:"name"`
}

// The timeline's geometry. web/src/bands.ts and paint.ts go by the same rules.
const (
	timelineLeft  = 150
	timelineRight = 28
	timelineAxis  = 24
	timelineZoom  = 20 // the live view's slider
	// stackedHeight is the least row that shows each category's share. A thinner one shows the largest.
	stackedHeight = 12
	// tickedWidth is the least room, in pixels, in which a span or a tenant gets an edge.
	tickedWidth = 5
)

func (t *Timeline) rowsHeight() (height float64) {
	for i := range t.Rows {
		height += t.Rows[i].Gap + t.Rows[i].Height
	}
	return height
}

type liveTimeline struct {
	*Timeline
	Rows []liveRow `json:"rows"`
}

// liveRow holds spans by column, each start counted from the end of the span
// before, since that packs several times smaller.
type liveRow struct {
	*Row
	Spans   [7][]int64 `json:"spans"`
	Tenants []Tenant   `json:"tenants"`
}

func packRow(row *Row) liveRow {
	packed := liveRow{Row: row, Tenants: append([]Tenant{}, row.Tenants...)}
	for i := range packed.Spans {
		packed.Spans[i] = make([]int64, len(row.Spans))
	}
	var end int64
	for i, s := range row.Spans {
		for column, v := range [...]int64{s.Start - end, s.Cycles, int64(s.Weight), int64(s.Category), int64(s.What), int64(s.Why), int64(s.Map)} {
			packed.Spans[column][i] = v
		}
		end = s.Start + s.Cycles
	}
	return packed
}

// Live builds the axes and the zoom. The series has a single item, which the
// browser code paints whole: ECharts is far too slow with an item for each span.
func (t *Timeline) Live() Live {
	custom := charts.NewCustom()
	custom.AddSeries("", []opts.CustomData{{Value: []int64{t.From, 0}}})
	custom.SetGlobalOptions(
		charts.WithXAxisOpts(opts.XAxis{Type: "value", Min: t.From, Max: t.To, MinInterval: 1, SplitNumber: 8}),
		charts.WithYAxisOpts(opts.YAxis{Type: "value", Show: opts.Bool(false), Min: 0, Max: 1, AxisLabel: &opts.AxisLabel{}}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(false)}),
		charts.WithDataZoomOpts(opts.DataZoom{Type: "inside", FilterMode: "none"}, opts.DataZoom{Type: "slider", FilterMode: "none"}),
		gridOption(timelineLeft, 0, timelineRight, timelineAxis+timelineZoom))
	data := &liveTimeline{Timeline: t}
	for i := range t.Rows {
		data.Rows = append(data.Rows, packRow(&t.Rows[i]))
	}
	return Live{Kind: "timeline", Height: t.rowsHeight() + timelineAxis + timelineZoom, Option: options(custom), Timeline: data}
}

// Draw makes the still picture.
func (t *Timeline) Draw(width float64) *draw.Scene {
	return newTimelinePainter(t, width).paint()
}
