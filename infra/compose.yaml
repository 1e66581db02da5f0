name: leasegate

x-settings: &settings
  DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?see docs/deploying.md}@postgres/leasegate
  LEASEGATE_SECRET: ${LEASEGATE_SECRET:?see docs/deploying.md}
  PUBLIC_URL: ${PUBLIC_URL:-http://localhost:4700}
  WEB_URL: http://127.0.0.1:3000

x-server: &server
  image: leasegate
  pull_policy: never
  env_file: [{ path: .env, required: false }]
  environment: *settings
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    prepare: { condition: service_completed_successfully }

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_DB: leasegate
      POSTGRES_INITDB_ARGS: --wal-segsize=4
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deploying.md}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1]
      interval: 2s
      retries: 60

  prepare:
    <<: *server
    build: { context: .., dockerfile: infra/Dockerfile }
    command: [prepare]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  gate:
    <<: *server
    command: [gate]
    ports: ["127.0.0.1:4700:4700"]
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4700/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 15s

  web:
    <<: *server
    command: [web]
    network_mode: service:gate

  worker:
    <<: *server
    command: [worker]

volumes:
  postgres:
