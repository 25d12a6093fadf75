# Motorpool with PostgreSQL. The password and any settings go in a file .env beside this one: see docs/services.md.
name: motorpool

services:
  motorpool:
    image: motorpool
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    pull_policy: build
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgresql://motorpool@database/motorpool
      # Apart from the address, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put a password of your own in deploy/.env}
    # A reverse proxy on this machine opens it to others.
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    stop_grace_period: 60s
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logging
      driver: local

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: motorpool
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password of your own in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP, because during its first set-up it answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=motorpool]
      interval: 5s
      retries: 12
    logging: *logging

volumes:
  data:
  database:
