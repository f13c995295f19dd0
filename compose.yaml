# docker compose up -d --build. More in docs/hosting.md.
name: slapdeck

services:
  slapdeck:
    build: .
    # Discord resets the token after 1,000 connections in a day; this allows 960. Docker's own
    # back-off is too short, and cannot be set.
    command: [run, --back-off, "90"]
    restart: unless-stopped
    env_file: .env
    environment:
      SLAPDECK_DATABASE: /data/slapdeck.db
    volumes:
      - data:/data
    init: true
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
    # As in the `docker run` of docs/hosting.md, so that moving to Compose keeps the games.
    name: slapdeck
