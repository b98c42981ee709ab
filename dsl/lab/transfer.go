package lab

import "warplab/dsl/object"

// StandIn is a function that calls one in another session.
type StandIn interface {
	StandsFor() object.Value
}

// Transfer makes one of the simulator's values fit for another session, by passing
// each Python value inside it through convert. It returns nil for any other value.
func Transfer(v object.Value, convert func(object.Value) object.Value) object.Value {
	switch v := v.(type) {
	case *sharedAccess, *globalAccess, *occupancy, *finding, *warpValue:
		return v
	case *gpuValue:
		if v.pick == nil {
			return v
		}
		return &gpuValue{v.table, convert(v.pick)}
	case *runValue:
		return &runValue{Run: v.Run, gpu: convert(v.gpu).(*gpuValue)}
	case *blockValue:
		return &blockValue{v.Block, transferSteps(v.steps, convert)}
	case *stepValue:
		step := *v
		step.number, step.body = convert(v.number), transferSteps(v.body, convert)
		return &step
	}
	return nil
}

func transferSteps(steps []*stepValue, convert func(object.Value) object.Value) []*stepValue {
	moved := make([]*stepValue, len(steps))
	for i, step := range steps {
		moved[i] = convert(step).(*stepValue)
	}
	return moved
}

// TakeFinding returns the kind of the first finding since the last call, or "".
func TakeFinding(t *object.Thread) (kind string) {
	s := sessionOf(t)
	kind, s.finding = s.finding, ""
	return kind
}
