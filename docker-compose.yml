# docs/deployment.md explains this file. It reads POSTGRES_PASSWORD and Kohera's settings from .env.
x-kohera: &kohera
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://kohera@postgres/kohera
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis
    KOHERA_URL: ${KOHERA_URL:-http://127.0.0.1:8000}
  volumes:
    - data:/data
    - models:/home/kohera/.cache
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  web:
    <<: *kohera
    command: [kohera, serve, --host, 0.0.0.0, --processes, "2", --no-workers]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      start_period: 30s

  worker:
    <<: *kohera
    command: [kohera, worker]
    healthcheck:
      test: [CMD, kohera, worker, --check]
      start_period: 30s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: kohera
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kohera]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # the job table holds the truth, so nothing needs saving
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
  models:
