# Two gateways on one PostgreSQL. This file has not been run: the project's CI has no Docker engine.
#
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16)
#   docker compose -f examples/compose.yaml up
#
# The gateways listen off loopback, so they take only TLS. Each prints the account's key at start.

x-gateway: &gateway
  build: ..
  environment:
    PENTACOSM_DATA: ""
    PENTACOSM_STORE: postgresql://pentacosm:${POSTGRES_PASSWORD:?}@postgres/pentacosm
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: pentacosm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U pentacosm
      interval: 2s
      retries: 30

  first:
    <<: *gateway
    ports:
      - 127.0.0.1:8081:8081
      - 127.0.0.1:10255:10255
      - 127.0.0.1:10350:10350
      - 127.0.0.1:8901:8901
      - 127.0.0.1:8902:8902

  second:
    <<: *gateway
    ports:
      - 127.0.0.1:18081:8081
      - 127.0.0.1:20255:10255
      - 127.0.0.1:20350:10350
      - 127.0.0.1:18901:8901
      - 127.0.0.1:18902:8902

volumes:
  data:
