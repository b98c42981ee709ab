package numpy

import "warplab/dsl/object"

func randomModule() *object.Module { return newModule("numpy.random", "Random numbers.") }
