version: "2"

run:
  build-tags: [integration]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gochecknoinits
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    # Imports run one way: oap → receiver, query → core → oal, storage.
    depguard:
      rules:
        config:
          files: ["${base-path}/config/**", "!$test"]
          allow: [github.com/windhover-apm/windhover/config]
          list-mode: lax
          deny:
            - pkg: github.com/windhover-apm/windhover
              desc: config knows nothing of the domain
        oal:
          files: ["${base-path}/oal/**", "!$test"]
          allow: [github.com/windhover-apm/windhover/oal]
          list-mode: lax
          deny:
            - pkg: github.com/windhover-apm/windhover
              desc: oal is at the bottom and does not know storage
        storage:
          files: ["${base-path}/storage/**", "!$test"]
          allow:
            - github.com/windhover-apm/windhover/storage
            - github.com/windhover-apm/windhover/config
          list-mode: lax
          deny:
            - pkg: github.com/windhover-apm/windhover
              desc: a backend knows only models, rows and predicates
        core:
          files: ["${base-path}/core/**", "!$test"]
          deny:
            - pkg: github.com/windhover-apm/windhover/receiver
              desc: core is below the receivers
            - pkg: github.com/windhover-apm/windhover/query
              desc: core is below the query APIs
        receiver:
          files: ["${base-path}/receiver/**", "!$test"]
          deny:
            - pkg: github.com/windhover-apm/windhover/query
              desc: receiver and query do not know each other
        query:
          files: ["${base-path}/query/**", "!$test"]
          deny:
            - pkg: github.com/windhover-apm/windhover/receiver
              desc: receiver and query do not know each other
        wiring:
          files:
            - "!${base-path}/oap/**"
            - "!${base-path}/storage/**"
            - "!$test"
            - "!**/*test/*.go"
          deny:
            - pkg: github.com/windhover-apm/windhover/oap
              desc: oap is at the top
            - pkg: github.com/windhover-apm/windhover/storage/
              desc: only oap names a concrete backend
    nolintlint:
      require-explanation: true
      require-specific: true

  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/windhover-apm/windhover]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
