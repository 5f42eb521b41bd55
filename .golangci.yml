version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # Imports run down the table in docs/architecture.md.
    depguard:
      rules:
        engine:
          files: ["**/internal/engine/**", "!$test"]
          list-mode: lax
          allow: [github.com/locklab-dev/locklab/internal/engine, github.com/locklab-dev/locklab/lock/stages$]
          deny: [pkg: github.com/locklab-dev/locklab, pkg: net/http]
        student:
          files: ["**/internal/student/**", "!$test"]
          deny: [pkg: github.com/locklab-dev/locklab/internal/course]
        below-play:
          files: ["**/internal/course/{links,judge,narration,versions}/**", "**/internal/course/*.go", "!$test"]
          deny: [pkg: github.com/locklab-dev/locklab/internal/course/play]
        course-and-lesson-page:
          files: ["**/internal/{student,course,i18n}/**", "**/web/*.go", "!$test"]
          deny: [pkg: github.com/locklab-dev/locklab/internal/classroom, pkg: github.com/locklab-dev/locklab/internal/loadlab]
        below-the-server:
          files: ["**/internal/**", "**/web/**", "!**/internal/{cli,testkit}/**", "!$test"]
          list-mode: lax
          allow: [github.com/locklab-dev/locklab/server/socket]
          deny: [pkg: github.com/locklab-dev/locklab/server]
        below-the-pages:
          files: ["**/internal/**", "!**/internal/{cli,testkit}/**", "!$test"]
          deny: [pkg: github.com/locklab-dev/locklab/web]
        lock:
          files: ["**/lock/*.go", "!**/stages/**", "!$test"]
          allow: [$gostd, github.com/redis/go-redis/v9]
        stages:
          files: ["**/lock/stages/**", "!$test"]
          allow: [$gostd, github.com/redis/go-redis/v9, github.com/locklab-dev/locklab/lock/stages$]
        one-websocket-file:
          files: ["!**/server/socket/conn.go"]
          deny:
            - pkg: nhooyr.io/websocket
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: strict
    rules:
      # Its path is deprecated, and with it every name. Only this file may use it.
      - path: server/socket/conn\.go
        text: "SA1019: .*nhooyr.io/websocket"
      # That it never returns its error is this stage's bug.
      - path: lock/stages/hopeful/lock\.go
        linters: [unparam]
    presets:
      - std-error-handling # Close and printing, where nothing can be done about a failure

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
