# Adds PostgreSQL to compose.yaml. How to use it: docs/hosting.md
services:
  slapdeck:
    environment:
      SLAPDECK_DATABASE: postgresql://slapdeck@postgres/slapdeck
      # Outside the URL, so that no character of it needs escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?add a line POSTGRES_PASSWORD=... to .env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: slapdeck
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add a line POSTGRES_PASSWORD=... to .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, slapdeck]
      interval: 10s
      start_period: 1m
    logging:
      driver: local

volumes:
  postgres:
