package engine

import (
	"context"
	"errors"

	"warplab/engine/profile"
)

// Run runs a launch. A failure that the user caused is an *ir.Error; otherwise
// it is the context's error or Pick's. After a deadlock the run up to that
// point is returned too.
func Run(context.Context, Launch) (*profile.Run, error) {
	return nil, errors.ErrUnsupported
}
