version: "2"

run:
  build-tags: [integration]
  allow-parallel-runners: true

formatters:
  enable: [gofmt]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets: [std-error-handling]
  settings:
    staticcheck:
      # ST1005: error texts are sentences for students, and many copy CPython's wording.
      # QF: optional rewrites.
      checks: [all, -ST1005, -QF*]
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point one way: cmd, install, kernel, dsl, plots, engine, and on down
    # through the engine's own layers. Tests may reach up, to drive a package as users do.
    depguard:
      rules:
        gpython:
          files: ["!**/dsl/**"]
          deny:
            - { pkg: github.com/go-python/gpython, desc: only dsl knows the parser }
        gpython-runtime:
          deny:
            - { pkg: github.com/go-python/gpython/stdlib, desc: it exposes os.system }
        kernel:
          files: ["${base-path}/kernel/**", "!$test"]
          deny:
            - { pkg: warplab/install, desc: imports point down }
        dsl:
          files: ["${base-path}/dsl/**", "!$test"]
          deny:
            - { pkg: warplab/install, desc: imports point down }
            - { pkg: warplab/kernel, desc: imports point down }
        plots:
          files: ["${base-path}/plots/**", "!$test"]
          deny:
            - { pkg: warplab/install, desc: imports point down }
            - { pkg: warplab/kernel, desc: imports point down }
            - { pkg: warplab/dsl, desc: imports point down }
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          deny:
            - { pkg: warplab/install, desc: imports point down }
            - { pkg: warplab/kernel, desc: imports point down }
            - { pkg: warplab/dsl, desc: imports point down }
            - { pkg: warplab/plots, desc: imports point down }
        engine-core:
          files: ["${base-path}/engine/{sm,warp}/**", "!$test"]
          deny:
            - { pkg: warplab/engine$, desc: the launcher sits above the SM }
        engine-compiler-and-memory:
          files: ["${base-path}/engine/{ptx,passes,memory}/**", "!$test"]
          deny:
            - { pkg: warplab/engine$, desc: imports point down }
            - { pkg: warplab/engine/sm, desc: imports point down }
            - { pkg: warplab/engine/warp, desc: imports point down }
        engine-base:
          files: ["${base-path}/engine/{ir,arch,profile,lanes}/**", "!$test"]
          deny:
            - { pkg: warplab/engine$, desc: imports point down }
            - { pkg: warplab/engine/sm, desc: imports point down }
            - { pkg: warplab/engine/warp, desc: imports point down }
            - { pkg: warplab/engine/ptx, desc: imports point down }
            - { pkg: warplab/engine/passes, desc: imports point down }
            - { pkg: warplab/engine/memory, desc: imports point down }
        notebooks:
          files: ["${base-path}/notebooks/**", "!$test"]
          deny:
            - { pkg: warplab/, desc: the course is data }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
