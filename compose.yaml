# Untested: no container engine has run this file. docs/deploy.md says what was checked without one.
#
#   printf 'FACTMEND_API_KEYS=%s\nPOSTGRES_PASSWORD=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) >> .env
#   docker compose up --build
name: factmend

x-factmend: &factmend
  build: .
  restart: unless-stopped
  # Any other FACTMEND_ setting goes in this file, so that the server and the workers have the same.
  env_file:
    - { path: .env, required: false }
  environment:
    FACTMEND_API_KEYS: ${FACTMEND_API_KEYS:?make a key with openssl rand -hex 24}
    FACTMEND_DATABASE_URL: postgres://factmend@postgres/factmend
    # Apart from the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
  # Longer than the 8 seconds that work in flight is given.
  stop_grace_period: 15s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server:
    <<: *factmend
    command: [serve, --no-work-jobs]
    # It speaks plain HTTP, so only a proxy with TLS on this machine should reach it.
    ports: ["127.0.0.1:8787:8787"]
    volumes: ["models:/models", "data:/data"]
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    <<: *factmend
    command: [worker]
    deploy: { replicas: 2 }
    volumes: ["models:/models", "data:/data"]
    # It opens no port, and exits if it cannot reach its store or load its model.
    healthcheck: { disable: true }
    # By then the model is in the shared volume.
    depends_on:
      server: { condition: service_healthy }

  postgres:
    image: pgvector/pgvector:0.8.1-pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: factmend
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
    volumes: ["postgres:/var/lib/postgresql"]
    # Parallel queries need more than the default of 64 MB.
    shm_size: 256mb
    healthcheck:
      # Over TCP, since the server that runs while the database is first made listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, factmend]
      interval: 5s
      retries: 24

volumes:
  data:
  models:
  postgres:
