package lab

import "warplab/dsl/object"

func registerPTX(*object.Runtime) {}
