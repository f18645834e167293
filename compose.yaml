# The full deployment. Settings go in .env: see docs/deployment.md.
name: wolfmed

x-wolfmed: &wolfmed
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://wolfmed:${POSTGRES_PASSWORD:?Set it in .env}@postgres/wolfmed
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?Set it in .env}
    WOLFMED_DOCS_DIR: ${WOLFMED_DOCS_DIR:-/course_docs}
  volumes:
    - files:/data
    # The sample documents, unless .env names a folder of the host in COURSE_DOCS.
    - ${COURSE_DOCS:-./resources/course_docs}:/course_docs:ro
  # The name by which a container reaches a model server on the host.
  extra_hosts:
    - host.docker.internal:host-gateway
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *wolfmed
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz")
      interval: 10s
      start_period: 60s

  runs:
    <<: *wolfmed
    command: worker runs
    scale: ${WOLFMED_RUN_WORKERS:-2}

  imports:
    <<: *wolfmed
    command: worker imports

  scheduler:
    <<: *wolfmed
    command: scheduler

  postgres:
    image: postgres:17
    command: postgres -c max_connections=300
    restart: unless-stopped
    environment:
      POSTGRES_USER: wolfmed
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP: the server that first sets the database up answers on the socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wolfmed]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    # It holds nothing that must be kept.
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  files:
